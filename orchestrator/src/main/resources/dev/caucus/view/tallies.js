/** @import { Glyph } from './glyphs.js'; */
/** @import { Run } from './run.js'; */
import { byId, element, formatNumber, shorten, typedById } from './dom.js';
import { drawGlyph } from './glyphs.js';
import { drawTokens } from './network-view.js';
import { Surface } from './surface.js';
import { series } from './theme.js';

const MOST_KEYS = 40;
const MIDDLE = { x: 13, y: 12 };
const SHAFT = [
  { x: 0, y: 11 },
  { x: 26, y: 11 },
];

/** The keys under both pictures, which count what they explain, and the total beside the bound. */
export class Tallies {
  #run;
  #stateCounts;
  #typeCounts;

  /**
   * @param {Run} run
   * @param {(state: string) => Glyph} glyphOf
   */
  constructor(run, glyphOf) {
    this.#run = run;
    const { messageTypes, bound, boundLegend } = run.trace;
    this.#stateCounts = [...run.states].slice(0, MOST_KEYS).map((state) => ({
      state,
      count: addKey('states', state, (surface) => drawGlyph(surface, glyphOf(state), MIDDLE, 6.5)),
    }));
    this.#addTreeKeys();
    const used = d3.sort(new Set(run.flights.map((flight) => flight.type)));
    this.#typeCounts = used.slice(0, MOST_KEYS).map((type) => ({
      type,
      count: addKey('types', messageTypes[type], (surface) => {
        surface.arrow(SHAFT, { ...series(type), width: 2 }, 7);
      }),
    }));
    if (bound) {
      const faulty = run.trace.steps.some(({ kind }) =>
        ['crash', 'pause', 'partition', 'lose'].includes(kind),
      );
      byId('bound').textContent =
        `${faulty ? 'bound without faults' : 'bound'}: ${bound.formula} = ${formatNumber(bound.messages)}${boundLegend}`;
      Object.assign(typedById('meter', HTMLMeterElement), { hidden: false, max: bound.messages });
    }
  }

  /** @param {number} number */
  show(number) {
    const run = this.#run;
    const states = d3.rollup(
      run.processes,
      (same) => same.length,
      (process) => process.states.at(number),
    );
    for (const { state, count } of this.#stateCounts)
      count.textContent = formatNumber(states.get(state) ?? 0);
    const sent = run.sentByType(number);
    for (const { type, count } of this.#typeCounts) {
      count.textContent = run.sendings[type].length ? formatNumber(sent[type]) : '(not counted)';
    }
    byId('total').textContent = formatNumber(d3.sum(sent));
    typedById('meter', HTMLMeterElement).value = d3.sum(sent);
  }

  #addTreeKeys() {
    const { firstValues, steps } = this.#run.trace;
    const all = [...firstValues, ...steps];
    if (all.some(({ look }) => look && look.parent >= 0)) {
      addKey('states', 'to parent', (surface) =>
        surface.arrow(SHAFT, { colour: 'ink', width: 2.5 }, 9),
      );
    }
    if (all.some(({ look }) => look?.tokens)) {
      addKey('states', 'token', (surface) => drawTokens(surface, MIDDLE, 8, 1));
    }
  }
}

/**
 * @param {string} list
 * @param {string} name
 * @param {(surface: Surface) => void} draw
 * @returns {HTMLElement} the place for a count
 */
function addKey(list, name, draw) {
  const sample = element('div', { className: 'picture' });
  const count = element('strong', {});
  byId(list).append(element('li', {}, sample, `${shorten(name, 40)} `, count));
  const surface = new Surface(sample, () => {
    surface.clear();
    draw(surface);
  });
  return count;
}
