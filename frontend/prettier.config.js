export default {
  printWidth: 100,
  singleQuote: true,
  // The page's style element holds a placeholder, which is not CSS.
  embeddedLanguageFormatting: 'off',
};
