/** @import { Link, Point, Trace } from './types.js'; */
import { stressLayout } from './stress.js';
import { towards } from './surface.js';

/**
 * Where the processes lie, in any unit.
 * @typedef {object} Layout
 * @property {Point[]} points
 * @property {Link[]} links
 * @property {boolean} round whether it is a circle about the origin, and must not be stretched
 * @property {number[]} [ring] the place of each node, clockwise, if the links follow that circle
 */

const ORIGIN = { x: 0, y: 0 };

/**
 * @param {Pick<Trace, 'shape' | 'processes' | 'helperCount' | 'links'>} network
 * @returns {Layout}
 */
export function layOut({ shape, processes, helperCount, links }) {
  const nodes = d3.range(processes.length - helperCount);
  const layout = shape === 'GRAPH' ? layOutGraph(nodes, links) : layOutShape(shape, nodes);
  if (shape === 'STAR' && helperCount > 0) {
    layout.points.push(ORIGIN);
    layout.links = nodes.map((node) => link(node, nodes.length));
  }
  addBeside(layout.points, processes.length - layout.points.length);
  return layout;
}

/**
 * @param {Trace['shape']} shape
 * @param {number[]} nodes
 * @returns {Layout}
 */
function layOutShape(shape, nodes) {
  // A star leaves the way free between its centre and a second helper, on the right.
  const points = circle(nodes, shape === 'STAR' ? Math.PI / nodes.length : undefined);
  if (shape === 'RING' && nodes.length > 1) {
    const links = nodes.map((node) => link(node, (node + 1) % nodes.length));
    return { points, links, round: true, ring: nodes };
  }
  const pairs = (/** @type {number} */ to) => d3.range(to).map((from) => link(from, to));
  return { points, links: shape === 'COMPLETE' ? nodes.flatMap(pairs) : [], round: true };
}

/**
 * @param {number[]} nodes
 * @param {Link[]} links
 * @returns {Layout}
 */
function layOutGraph(nodes, links) {
  /** @type {number[][]} */
  const neighbours = nodes.map(() => []);
  const amongNodes = links.filter(({ from, to }) => Math.max(from, to) < nodes.length);
  for (const { from, to } of amongNodes) {
    neighbours[from].push(to);
    neighbours[to].push(from);
  }
  const ring = placesOnRing(neighbours);
  if (ring) return { points: circle(ring), links, round: true, ring };
  const hubs = nodes.filter((node) => neighbours[node].length === nodes.length - 1);
  if (hubs.length === nodes.length) return { points: circle(nodes), links, round: true };
  if (hubs.length === 1 && nodes.length > 3 && links.length === nodes.length - 1) {
    return { points: circle(nodes.slice(0, -1)).toSpliced(hubs[0], 0, ORIGIN), links, round: true };
  }
  return { points: stressLayout(neighbours), links, round: false };
}

/** @param {number[][]} neighbours */
function placesOnRing(neighbours) {
  if (neighbours.some((ends) => ends.length !== 2)) return undefined;
  const places = neighbours.map(() => -1);
  /** @type {number | undefined} */
  let node = 0;
  for (let place = 0; node !== undefined; place++) {
    places[node] = place;
    node = d3.min(neighbours[node].filter((next) => places[next] < 0));
  }
  return places.includes(-1) ? undefined : places;
}

/** @param {number[]} places */
function circle(places, firstAngle = -Math.PI / 2) {
  return places.map((place) =>
    towards(ORIGIN, firstAngle + (2 * Math.PI * place) / places.length, 1),
  );
}

/**
 * Puts helpers in a column on the right.
 * @param {Point[]} points
 * @param {number} count
 */
function addBeside(points, count) {
  const [left = 0, right = 0] = d3.extent(points, (point) => point.x);
  const [top = 0, bottom = 0] = d3.extent(points, (point) => point.y);
  const size = Math.max(right - left, bottom - top, 2);
  for (let i = 0; i < count; i++) {
    const share = count === 1 ? 0 : i / (count - 1) - 0.5;
    points.push({ x: right + size * 0.4, y: (top + bottom) / 2 + size * share });
  }
}

/**
 * @param {number} from
 * @param {number} to
 */
function link(from, to) {
  return { from, to, cost: 1, costBack: 1 };
}
