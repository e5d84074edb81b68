/** @import { Point } from './types.js'; */
import { bearing } from './surface.js';

/** Pairs of nodes looked at in all, which keeps a thousand nodes within a second. */
const WORK = 40e6;

/**
 * Places nodes so that their distances follow their hop counts (stress majorization). Unlike a
 * simulation of springs, it draws a grid square and a line straight.
 * @param {number[][]} neighbours
 * @returns {Point[]}
 */
export function stressLayout(neighbours) {
  const hops = neighbours.map((_, source) => hopsFrom(source, neighbours));
  const points = firstGuess(hops);
  const rounds = Math.min(300, WORK / points.length ** 2);
  for (let round = 0; round < rounds; round++) {
    points.forEach((point, node) => relax(point, points, hops[node]));
  }
  return upright(points, neighbours);
}

/**
 * @param {number} source
 * @param {number[][]} neighbours
 */
function hopsFrom(source, neighbours) {
  const hops = new Int32Array(neighbours.length).fill(-1);
  hops[source] = 0;
  const queue = [source];
  for (const node of queue) {
    for (const next of neighbours[node]) {
      if (hops[next] < 0) {
        hops[next] = hops[node] + 1;
        queue.push(next);
      }
    }
  }
  const unreachable = hops[queue[queue.length - 1]] + 1;
  return hops.map((count) => (count < 0 ? unreachable : count));
}

/**
 * Each axis runs between two nodes that are far apart.
 * @param {Int32Array[]} hops
 */
function firstGuess(hops) {
  const east = d3.maxIndex(hops[0]);
  const west = d3.maxIndex(hops[east]);
  const across = (/** @type {number} */ node) => Math.min(hops[east][node], hops[west][node]);
  const north = d3.maxIndex(hops, (row, node) => across(node) + d3.sum(row) / hops.length ** 2);
  const south = d3.maxIndex(hops[north], (count, node) => count + across(node));
  // Seeded noise parts the nodes that the axes cannot tell apart.
  const noise = d3.randomLcg(0.5);
  return hops.map((row) => ({
    x: (row[west] - row[east]) / 2 + noise() / 10,
    y: (row[north] - row[south]) / 2 + noise() / 10,
  }));
}

/**
 * @param {Point} point
 * @param {Point[]} points
 * @param {Int32Array} hops
 */
function relax(point, points, hops) {
  let [x, y, weights] = [0, 0, 0];
  for (let other = 0; other < points.length; other++) {
    if (hops[other] === 0) continue;
    const dx = point.x - points[other].x;
    const dy = point.y - points[other].y;
    const stretch = hops[other] / (Math.sqrt(dx * dx + dy * dy) || 1);
    const weight = 1 / (hops[other] * hops[other]);
    x += weight * (points[other].x + dx * stretch);
    y += weight * (points[other].y + dy * stretch);
    weights += weight;
  }
  point.x = x / weights;
  point.y = y / weights;
}

/**
 * Turns the drawing so that its links run along the axes, it lies wide, and it begins top left.
 * @param {Point[]} points
 * @param {number[][]} neighbours
 */
function upright(points, neighbours) {
  const angles = neighbours.flatMap((ends, node) =>
    ends.map((end) => 4 * bearing(points[node], points[end])),
  );
  const tilt = Math.atan2(d3.sum(angles, Math.sin), d3.sum(angles, Math.cos)) / 4;
  const axes = [tilt, tilt + Math.PI / 2].map((angle) => {
    const along = points.map(({ x, y }) => x * Math.cos(angle) + y * Math.sin(angle));
    return along[0] > (d3.mean(along) ?? 0) ? along.map((value) => -value) : along;
  });
  const [xs, ys] = d3.sort(axes, (axis) => -(d3.variance(axis) ?? 0));
  return xs.map((x, node) => ({ x, y: ys[node] }));
}
