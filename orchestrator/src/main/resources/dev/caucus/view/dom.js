/**
 * Strings among the children become text nodes, so that no name is ever read as markup.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {NoInfer<Partial<HTMLElementTagNameMap[K]>>} properties
 * @param {...(Node | string)} children
 * @returns {NoInfer<HTMLElementTagNameMap[K]>}
 */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @param {string} id */
export function byId(id) {
  return typedById(id, HTMLElement);
}

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 */
export function typedById(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`The page has no ${type.name} #${id}.`);
  return found;
}

/** @param {string[]} titles */
export function tableHead(titles) {
  const cells = titles.map((title) => element('th', { scope: 'col' }, title));
  return element('thead', {}, element('tr', {}, ...cells));
}

/** @param {(Node | string)[]} cells the first names the row */
export function tableRow([first, ...rest]) {
  const cells = rest.map((cell) => element('td', {}, cell));
  return element('tr', {}, element('th', { scope: 'row' }, first), ...cells);
}

/** @returns {Promise<unknown>} what Page.java packed into the page */
export function pageData() {
  const packed = atob(byId('data').textContent);
  const bytes = new Uint8Array(packed.length);
  for (let i = 0; i < packed.length; i++) bytes[i] = packed.charCodeAt(i);
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'));
  return new Response(unpacked).json();
}

export const formatNumber = new Intl.NumberFormat('en', { maximumFractionDigits: 1 }).format;

/**
 * @param {string} text
 * @param {number} most characters
 */
export function shorten(text, most) {
  return text.length <= most ? text : `${text.slice(0, most - 1)}…`;
}
