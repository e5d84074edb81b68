// The parts of a network that the trace viewer and the dashboard both draw.

/** @import { Geometry } from './geometry.js'; */
/** @import { Glyph } from './glyphs.js'; */
/** @import { Surface } from './surface.js'; */
import { shorten } from './dom.js';
import { pointsAlong } from './geometry.js';
import { drawGlyph } from './glyphs.js';
import { towards } from './surface.js';

const FEW_LINKS = 60;
const LINE_HEIGHT = 15;
const SMALLEST_NAMED_RADIUS = 6.5;
export const CAPTION_CHARACTERS = 22;

/**
 * @param {Surface} surface
 * @param {Geometry} geometry
 * @param {(from: number, to: number) => boolean} isCut
 */
export function drawLinks(surface, geometry, isCut) {
  const { links } = geometry.layout;
  const few = links.length <= FEW_LINKS;
  for (const { from, to } of links) {
    const route = geometry.route(from, to);
    const [out, back] = [isCut(from, to), isCut(to, from)];
    const pen =
      out && back
        ? { colour: 'bad', dash: [2, 6], alpha: 0.6 }
        : { colour: 'line', width: few ? 2 : 0.7 };
    surface.line(pointsAlong(route, 0), pen);
    if ((out || back) && few) {
      // A one-way cut is marked near the end that cannot hear.
      surface.cross(route.at(out === back ? 0.5 : out ? 0.75 : 0.25), 4, {
        colour: 'bad',
        width: 2,
      });
    }
  }
}

/**
 * A cost that holds one way only stands near the end where that way starts.
 * @param {Surface} surface
 * @param {Geometry} geometry
 */
export function drawCosts(surface, geometry) {
  const { links } = geometry.layout;
  if (links.length > FEW_LINKS || links.every(({ cost, costBack }) => cost === 1 && costBack === 1))
    return;
  const lettering = { halo: true, size: 14 };
  for (const { from, to, cost, costBack } of links) {
    const route = geometry.route(from, to);
    surface.text(String(cost), route.at(cost === costBack ? 0.5 : 0.35), lettering);
    if (cost !== costBack) surface.text(String(costBack), route.at(0.65), lettering);
  }
}

/**
 * @param {Surface} surface
 * @param {Geometry} geometry
 * @param {number} process
 * @param {string} name
 * @param {Glyph} glyph
 */
export function drawProcess(surface, { points, radius }, process, name, glyph) {
  drawGlyph(surface, glyph, points[process], radius);
  if (radius < SMALLEST_NAMED_RADIUS) return;
  const size = Math.max(9, radius * (name.length > 3 ? 0.56 : name.length > 2 ? 0.7 : 0.85));
  const lettering = { colour: glyph.ink, size, bold: true, maxWidth: radius * 1.8 };
  surface.text(shorten(name, 8), points[process], { ...lettering, halo: glyph.mark === 'cross' });
}

/**
 * Writes beside a process, where no link is. The first line is bold.
 * @param {Surface} surface
 * @param {Geometry} geometry
 * @param {number} process
 * @param {string[]} lines
 * @param {Glyph} glyph
 */
export function drawCaption(surface, geometry, process, lines, glyph) {
  const centre = geometry.points[process];
  const reach = geometry.radius * 1.2 + 7;
  const shown = lines.map((line) => shorten(line, CAPTION_CHARACTERS));
  const width = d3.max(shown, (line, i) => surface.measure(line, { bold: i === 0 })) ?? 0;
  const height = lines.length * LINE_HEIGHT;
  let angle = geometry.freeSide(process);
  const room = (Math.cos(angle) < 0 ? centre.x : surface.width - centre.x) - reach;
  if (room < width && Math.abs(Math.cos(angle)) > 0.8) {
    // The picture's edge would push the words over the process.
    angle = Math.atan2(Math.sin(angle) < -0.2 ? -1 : 1, Math.cos(angle) * 0.7);
  }
  const [across, down] = [Math.cos(angle), Math.sin(angle)];
  const crown = glyph.mark === 'crown' && down < -0.8 ? geometry.radius * 0.5 : 0;
  const anchor = towards(centre, angle, reach + crown);
  const outward = (/** @type {number} */ part) => Math.max(-1, Math.min(1, part * 1.6)) / 2;
  const middle = anchor.x + outward(across) * width;
  const isInView = anchor.x > 0 && anchor.x < surface.width;
  const x = isInView
    ? Math.max(width / 2 + 2, Math.min(surface.width - width / 2 - 2, middle))
    : middle;
  const top = anchor.y + (outward(down) - 0.5) * height;
  shown.forEach((line, i) => {
    const lettering = { bold: i === 0, colour: i === 0 ? 'ink' : 'muted', halo: true };
    surface.text(line, { x, y: top + (i + 0.5) * LINE_HEIGHT }, lettering);
  });
}
