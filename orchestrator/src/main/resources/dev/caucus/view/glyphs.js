/** @import { Surface } from './surface.js'; */
/** @import { Point } from './types.js'; */
import { towards } from './surface.js';

/**
 * How a state is drawn. Outline and shape tell states apart, and colour only repeats them.
 * @typedef {object} Glyph
 * @property {string} fill
 * @property {string} edge
 * @property {string} ink
 * @property {number} weight of the outline
 * @property {number} [corners] none for a circle
 * @property {number} [turn] of the first corner, in half sides
 * @property {number[]} [dash]
 * @property {'crown' | 'cross' | 'bars'} [mark]
 */

const PLAIN = { fill: 'panel', edge: 'ink', ink: 'ink', weight: 1.5 };
const QUIET = { ...PLAIN, edge: 'muted', ink: 'muted' };
const GOLD = { fill: 'gold', edge: 'ink', ink: 'gold-ink', weight: 2.5 };

/** @type {[string[], Glyph][]} */
const FAMILIAR = [
  [['leader'], { ...GOLD, mark: 'crown' }],
  [['inside', 'holding'], { ...GOLD, corners: 4, turn: 1 }],
  [['candidate'], { fill: 'accent', edge: 'accent', ink: 'panel', weight: 2, corners: 6 }],
  [['waiting'], { ...PLAIN, fill: 'accent-wash', edge: 'accent', weight: 2, corners: 4 }],
  [['follower', 'done'], { ...PLAIN, fill: 'good-wash', edge: 'good', weight: 3 }],
  [['beaten'], { ...QUIET, fill: 'wash', weight: 2, dash: [7, 4] }],
  [['asleep', 'outside', 'unknown'], { ...QUIET, weight: 2.2, dash: [2, 3] }],
  [['idle', 'undecided'], { ...PLAIN, weight: 1 }],
  [['crashed'], { ...QUIET, fill: 'bad-wash', edge: 'bad', ink: 'ink', mark: 'cross' }],
  [['paused'], { ...QUIET, fill: 'wash', mark: 'bars' }],
];

const SPARE_SHAPES = [
  [4, 1],
  [5, 0],
  [8, 1],
  [5, 1],
  [3, 0],
  [3, 1],
];

/**
 * Gives each state of a run a glyph, also those that only the user's algorithm knows.
 * @param {Iterable<string>} states
 * @returns {(state: string) => Glyph}
 */
export function glyphsFor(states) {
  const glyphs = new Map(FAMILIAR.flatMap(([names, glyph]) => names.map((name) => [name, glyph])));
  [...states]
    .filter((state) => !glyphs.has(state))
    .forEach((state, index) => {
      const [corners, turn] = SPARE_SHAPES[index % SPARE_SHAPES.length];
      const edge = `series-${(index + 3) % 6}`;
      const dash = index < SPARE_SHAPES.length ? [] : [4, 3];
      glyphs.set(state, { ...PLAIN, edge, weight: 2.5, corners, turn, dash });
    });
  return (state) => glyphs.get(state) ?? PLAIN;
}

/**
 * @param {Surface} surface
 * @param {Glyph} glyph
 * @param {Point} at
 * @param {number} radius
 */
export function drawGlyph(surface, glyph, at, radius) {
  const thinning = Math.min(1, Math.max(0.55, radius / 16));
  outline(surface.context, glyph, at, radius);
  surface.fill(glyph.fill);
  const dash = glyph.dash?.map((length) => length * thinning);
  surface.stroke({ colour: glyph.edge, width: glyph.weight * thinning, dash });
  if (glyph.mark === 'cross') {
    surface.cross(at, radius * 0.95, { colour: 'bad', width: 2.5 * thinning });
  } else if (glyph.mark === 'bars') {
    for (const x of [at.x - radius * 0.62, at.x + radius * 0.62]) {
      const ends = [-0.55, 0.55].map((share) => ({ x, y: at.y + radius * share }));
      surface.line(ends, { colour: 'ink', width: radius * 0.2 });
    }
  } else if (glyph.mark === 'crown') {
    drawCrown(surface, { x: at.x, y: at.y - radius * 0.85 }, Math.max(5, radius * 0.65));
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Glyph} glyph
 * @param {Point} at
 * @param {number} radius
 */
function outline(context, { corners, turn = 0 }, at, radius) {
  context.beginPath();
  if (corners) {
    // Reaches further than the circle, to look as large.
    const reach = radius / Math.sqrt(Math.cos(Math.PI / corners));
    for (let i = 0; i < corners; i++) {
      const { x, y } = towards(at, ((2 * i + turn) / corners - 0.5) * Math.PI, reach);
      context.lineTo(x, y);
    }
  } else {
    context.arc(at.x, at.y, radius, 0, 2 * Math.PI);
  }
  context.closePath();
}

const CROWN = [
  [-0.8, 0],
  [-1, -1],
  [-0.45, -0.55],
  [0, -1.15],
  [0.45, -0.55],
  [1, -1],
  [0.8, 0],
];

/**
 * @param {Surface} surface
 * @param {Point} base
 * @param {number} size
 */
function drawCrown(surface, base, size) {
  surface.context.beginPath();
  for (const [x, y] of CROWN) surface.context.lineTo(base.x + x * size, base.y + y * size);
  surface.context.closePath();
  surface.fill('gold');
  surface.stroke({ colour: 'ink', width: Math.min(1.5, size / 6) });
}

/**
 * The line of a process in a diagram, while it is in the state of this glyph.
 * @param {Glyph} glyph
 * @param {number} width
 */
export function lanePen({ fill, mark }, width) {
  if (fill === 'gold') return { colour: 'gold', width: Math.max(2, width * 3) };
  if (mark) return { colour: mark === 'cross' ? 'bad' : 'muted', width: width / 2, dash: [2, 5] };
  return { colour: 'muted', width: width * 0.7 };
}
