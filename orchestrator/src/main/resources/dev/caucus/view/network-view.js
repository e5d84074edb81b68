/** @import { Glyph } from './glyphs.js'; */
/** @import { Run } from './run.js'; */
/** @import { Look, Point } from './types.js'; */
import { formatNumber } from './dom.js';
import { drawFlights } from './flights-drawing.js';
import { Geometry, pointsAlong } from './geometry.js';
import { layOut } from './layout.js';
import {
  CAPTION_CHARACTERS,
  drawCaption,
  drawCosts,
  drawLinks,
  drawProcess,
} from './network-drawing.js';
import { distance, Surface, towards } from './surface.js';

const MOST_LINKS = 1500;
const MOST_CAPTION_VARIABLES = 3;
const BLANK_VALUES = ['', 'none', 'false', '[]', '{}'];
/** The distance between processes at which their state, and then their variables, fit beside them. */
const ROOM_FOR = { state: 62, variables: 115 };

/** The animated picture of the processes, their links and the messages in flight. */
export class NetworkView {
  /** @type {Set<number>} the processes that the user has clicked */
  pinned = new Set();
  #zoom = d3.zoomIdentity;
  #position = 0;
  #captionLines = 0;
  /** @type {string[]} */
  #omissions = [];
  /** @type {Geometry | undefined} */
  #geometry;
  #run;
  #glyphOf;
  #layout;
  #surface;
  #captionVariables;

  /**
   * @param {HTMLElement} box
   * @param {Run} run
   * @param {(state: string) => Glyph} glyphOf
   * @param {() => void} onPin
   */
  constructor(box, run, glyphOf, onPin) {
    this.#run = run;
    this.#glyphOf = glyphOf;
    this.#layout = layOut(run.trace);
    if (this.#layout.links.length > MOST_LINKS) {
      this.#omissions.push(
        `The ${formatNumber(this.#layout.links.length)} links are too many to draw.`,
      );
    }
    this.#captionVariables = [...run.variables]
      .filter(
        ([name, { widest, varies }]) => varies && name.length + widest + 2 <= CAPTION_CHARACTERS,
      )
      .map(([name]) => name);
    this.#surface = new Surface(box, () => this.#refit());
    const zoom = d3.zoom().scaleExtent([1, 40]);
    zoom.on('zoom', (event) => {
      this.#zoom = event.transform.k === 1 ? d3.zoomIdentity : event.transform;
      this.#refit();
    });
    d3.select(/** @type {Element} */ (this.#surface.canvas)).call(zoom);
    this.#surface.canvas.addEventListener('click', (event) => {
      this.#togglePin(this.#surface.pointer(event));
      onPin();
    });
  }

  /** @param {number} position */
  draw(position) {
    this.#position = position;
    const [surface, geometry, run] = [this.#surface, this.#geometry, this.#run];
    if (!geometry) return;
    const number = Math.floor(position);
    const looks = run.processes.map((process) => process.looks.at(number));
    surface.clear();
    if (this.#omissions.length === 0) {
      drawLinks(surface, geometry, (from, to) => run.isCut(number, from, to));
    }
    this.#drawParents(geometry, looks);
    drawCosts(surface, geometry);
    this.#drawHalos(geometry, number);
    looks.forEach((look, process) => this.#drawProcess(geometry, process, look, number));
    surface.footnote([...this.#omissions, ...drawFlights(surface, geometry, run, position)]);
  }

  #refit() {
    const { scale } = this.#surface;
    const { k, x, y } = this.#zoom;
    /** @param {Point} point */
    const zoom = (point) => ({ x: point.x * k + x / scale, y: point.y * k + y / scale });
    const fit = (/** @type {Point} */ margin) => new Geometry(this.#layout, this.#surface, margin);
    // Only the outside of a circle is free of links and messages.
    const roomForVariables = ROOM_FOR.variables * (this.#layout.round ? 1 : 1.35);
    // An algorithm's own caption says what matters, so it takes the variables' place and stays longer.
    const fewest = this.#run.hasCaptions ? 2 : 1;
    const lines = 1 + Math.min(MOST_CAPTION_VARIABLES, this.#captionVariables.length);
    const most = this.#run.hasCaptions ? fewest : lines;
    const margin = [
      { x: 100, y: 48 + 15 * most, needs: roomForVariables },
      { x: 75, y: 41 + 15 * fewest, needs: ROOM_FOR.state },
    ].find((wide) => fit(wide).spacing >= wide.needs) ?? { x: 32, y: 32, needs: 0 };
    this.#geometry = new Geometry(this.#layout, this.#surface, margin, zoom);
    const room = k > 1 ? this.#geometry.spacing : margin.needs;
    this.#captionLines = room >= roomForVariables ? most : room >= ROOM_FOR.state ? fewest : 0;
    this.draw(this.#position);
  }

  /** @param {Point} at */
  #togglePin(at) {
    if (!this.#geometry) return;
    const { points, radius } = this.#geometry;
    const nearest = d3.minIndex(points, (point) => distance(point, at));
    if (distance(points[nearest], at) <= radius + 6 && !this.pinned.delete(nearest)) {
      this.pinned.add(nearest);
    }
  }

  /**
   * @param {Geometry} geometry
   * @param {Look[]} looks
   */
  #drawParents(geometry, looks) {
    const { radius } = geometry;
    looks.forEach(({ parent }, child) => {
      if (parent < 0 || parent === child) return;
      const points = pointsAlong(geometry.route(child, parent), radius * 1.15);
      const pen = { colour: 'ink', width: radius < 8 ? 0.6 : radius / 8 };
      this.#surface.arrow(points, pen, Math.max(5, radius * 0.6));
    });
  }

  /**
   * @param {Geometry} geometry
   * @param {number} number
   */
  #drawHalos({ points, radius }, number) {
    for (const process of this.pinned) this.#surface.dot(points[process], radius + 9, 'muted', 0.3);
    const acting = this.#run.step(number)?.process ?? -1;
    if (acting >= 0) this.#surface.dot(points[acting], radius + 10, 'accent', 0.3);
  }

  /**
   * @param {Geometry} geometry
   * @param {number} process
   * @param {Look} look
   * @param {number} number
   */
  #drawProcess(geometry, process, look, number) {
    const surface = this.#surface;
    const glyph = this.#glyphOf(look.state);
    const { name, values } = this.#run.processes[process];
    drawProcess(surface, geometry, process, name, glyph);
    if (look.tokens > 0) {
      const at = towards(
        geometry.points[process],
        geometry.freeSide(process) - 1.7,
        geometry.radius * 1.1,
      );
      drawTokens(surface, at, Math.max(5, geometry.radius * 0.45), look.tokens);
    }
    if (this.#captionLines === 0) return;
    const variables = (look.state === 'crashed' ? [] : this.#captionVariables)
      .map((variable) => [variable, values.get(variable)?.at(number) ?? ''])
      .filter(([, value]) => value !== look.state && !BLANK_VALUES.includes(value))
      .map((pair) => pair.join(': '));
    drawCaption(
      surface,
      geometry,
      process,
      [look.state, ...(look.caption ? [look.caption] : variables)].slice(0, this.#captionLines),
      glyph,
    );
  }
}

/**
 * @param {Surface} surface
 * @param {Point} at
 * @param {number} radius
 * @param {number} count
 */
export function drawTokens(surface, at, radius, count) {
  surface.dot(at, radius, 'ink');
  surface.stroke({ colour: 'panel', width: 1.5 });
  surface.text(count === 1 ? 'T' : String(count), at, {
    colour: 'panel',
    bold: true,
    size: radius * 1.3,
  });
}
