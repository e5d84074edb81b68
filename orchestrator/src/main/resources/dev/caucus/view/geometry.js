/** @import { Layout } from './layout.js'; */
/** @import { Point } from './types.js'; */
import { bearing, between, distance, towards } from './surface.js';

/** @typedef {{length: number, at: (share: number) => Point, straight: boolean}} Route */

const TURN = 2 * Math.PI;
const LARGEST_RADIUS = 23;

/** A layout fitted to a picture: where each process is, and which way leads from one to another. */
export class Geometry {
  /** @type {Set<number>[]} */
  #neighbours;

  /**
   * @param {Layout} layout
   * @param {{width: number, height: number}} size
   * @param {Point} margin
   * @param {(point: Point) => Point} zoom
   */
  constructor(layout, size, margin, zoom = (point) => point) {
    const fit = fitting(layout, size, margin);
    this.layout = layout;
    this.points = layout.points.map((point) => zoom(fit(point)));
    this.centre = zoom(fit({ x: 0, y: 0 }));
    this.spacing = usualSpacing(this.points);
    this.radius = Math.max(2.5, Math.min(LARGEST_RADIUS, this.spacing * 0.3));
    this.#neighbours = this.points.map(() => new Set());
    for (const { from, to } of layout.links) {
      this.#neighbours[from].add(to);
      this.#neighbours[to].add(from);
    }
  }

  /**
   * Follows the link if there is one, and else bows, to pass the processes in between.
   * @param {number} from
   * @param {number} to
   * @returns {Route}
   */
  route(from, to) {
    const [start, end] = [this.points[from], this.points[to]];
    if (from === to) {
      const middle = towards(start, this.freeSide(from) + Math.PI, this.radius * 1.3);
      return arc(middle, start, TURN);
    }
    const length = distance(start, end);
    if (!this.#neighbours[from].has(to)) {
      const bend = towards(between(start, end, 0.5), bearing(start, end) - TURN / 4, length / 5);
      /** @param {number} share */
      const at = (share) => between(between(start, bend, share), between(bend, end, share), share);
      return { length, at, straight: false };
    }
    const { ring } = this.layout;
    if (!ring) return { length, at: (share) => between(start, end, share), straight: true };
    const clockwise = (ring[from] + 1) % ring.length === ring[to];
    return arc(this.centre, start, (clockwise ? TURN : -TURN) / ring.length);
  }

  /**
   * The direction from a process in which its links leave the most room.
   * @param {number} process
   */
  freeSide(process) {
    const here = this.points[process];
    if (this.layout.round && distance(here, this.centre) > 1) return bearing(this.centre, here);
    const angles = d3.sort(
      [...this.#neighbours[process]].map((end) => bearing(here, this.points[end])),
    );
    if (angles.length === 0) return TURN / 4;
    const gaps = angles.map((angle, i) => {
      const width = (angles[i + 1] ?? angles[0] + TURN) - angle;
      return { middle: angle + width / 2, width };
    });
    // Among equal gaps, as on a line or in a grid, all choose the one below.
    const merit = gaps.map(({ middle, width }) => width + Math.sin(middle + 0.1) / 3);
    return gaps[d3.maxIndex(merit)].middle;
  }
}

/**
 * The part of a route that lies some way from both its ends, as points to draw.
 * @param {Route} route
 * @param {number} clearance
 */
export function pointsAlong(route, clearance) {
  const skipped = Math.min(0.45, clearance / route.length);
  const pieces = route.straight ? 1 : Math.min(24, Math.ceil(route.length / 10) || 1);
  return d3.range(pieces + 1).map((i) => route.at(skipped + ((1 - 2 * skipped) * i) / pieces));
}

/**
 * A point to the right of a route, as one travels it.
 * @param {Route} route
 * @param {number} share
 * @param {number} offset
 */
export function beside(route, share, offset) {
  const at = route.at(share);
  return towards(at, bearing(at, route.at(share + 0.01)) + TURN / 4, offset);
}

/**
 * @param {Point} centre
 * @param {Point} start
 * @param {number} sweep
 * @returns {Route}
 */
function arc(centre, start, sweep) {
  const [radius, first] = [distance(centre, start), bearing(centre, start)];
  const at = (/** @type {number} */ share) => towards(centre, first + sweep * share, radius);
  return { length: Math.abs(sweep) * radius, at, straight: false };
}

/**
 * @param {Layout} layout
 * @param {{width: number, height: number}} size
 * @param {Point} margin
 */
function fitting({ points, round, ring }, { width, height }, margin) {
  const corners = ring ? [...points, { x: -1, y: -1 }, { x: 1, y: 1 }] : points;
  const [left = 0, right = 0] = d3.extent(corners, (point) => point.x);
  const [top = 0, bottom = 0] = d3.extent(corners, (point) => point.y);
  const across = Math.max(40, width - 2 * margin.x) / Math.max(right - left, 1);
  const down = Math.max(40, height - 2 * margin.y) / Math.max(bottom - top, 1);
  const most = Math.min(across, down) * (round ? 1 : 1.6);
  return (/** @type {Point} */ { x, y }) => ({
    x: width / 2 + (x - (left + right) / 2) * Math.min(across, most),
    y: height / 2 + (y - (top + bottom) / 2) * Math.min(down, most),
  });
}

/** @param {Point[]} points */
function usualSpacing(points) {
  const nearest = points.map((a) => d3.min(points, (b) => (a === b ? null : distance(a, b))));
  return d3.quantile(nearest, 0.25) ?? Infinity;
}
