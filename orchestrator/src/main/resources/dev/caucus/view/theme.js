import { byId, element } from './dom.js';

const DASHES = [[], [7, 4], [2, 3], [10, 3, 2, 3], [14, 4], [2, 3, 2, 7], [4, 7]];
const SERIES_COLOURS = 6;

const systemIsDark = matchMedia('(prefers-color-scheme: dark)');
/** @type {Map<string, string>} */
const resolved = new Map();
/** @type {(() => void)[]} */
const listeners = [];

/**
 * A colour of common.css as it is now, for a canvas, which cannot read CSS variables.
 * @param {string} name
 */
export function colour(name) {
  let value = resolved.get(name);
  if (value === undefined) {
    const probe = document.body.appendChild(element('i', { hidden: true }));
    probe.style.color = `var(--${name})`;
    value = getComputedStyle(probe).color;
    probe.remove();
    resolved.set(name, value);
  }
  return value;
}

/**
 * Each series differs from the next in its dashes too, for those who cannot tell the colours apart.
 * @param {number} index
 */
export function series(index) {
  return { colour: `series-${index % SERIES_COLOURS}`, dash: DASHES[index % DASHES.length] };
}

/** @param {() => void} listener */
export function onThemeChange(listener) {
  listeners.push(listener);
}

export function toggleTheme() {
  const root = document.documentElement.style;
  const isDark = root.colorScheme ? root.colorScheme === 'dark' : systemIsDark.matches;
  root.colorScheme = isDark ? 'light' : 'dark';
  changed();
}

function changed() {
  resolved.clear();
  listeners.forEach((listener) => listener());
}

systemIsDark.addEventListener('change', changed);
byId('theme').addEventListener('click', toggleTheme);
