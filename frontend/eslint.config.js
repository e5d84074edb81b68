import js from '@eslint/js';
import globals from 'globals';

const markup = 'Names and values must stay text; build nodes with element().';

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, d3: 'readonly' } },
    rules: {
      eqeqeq: 'error',
      'prefer-const': 'error',
      'no-eval': 'error',
      'no-restricted-properties': [
        'error',
        ...['innerHTML', 'outerHTML', 'insertAdjacentHTML', 'html'].map((property) => ({
          property,
          message: markup,
        })),
      ],
    },
  },
  { files: ['frontend/**'], languageOptions: { globals: globals.node } },
];
