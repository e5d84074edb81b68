import { formatNumber, shorten } from './dom.js';
import { series } from './theme.js';

/**
 * @typedef {{algorithm: string, topology: string, nodes: number, runs: number, best: number,
 *   mean: number, worst: number, bound: number | null, formula: string}} Row
 * @typedef {d3.ScaleContinuousNumeric<number, number>} Scale
 * @typedef {d3.Selection<SVGGElement, unknown, HTMLElement, unknown>} Layer
 */

export const MOST_SERIES = 10;
const SIZE = { width: 1200, height: 560 };
const PLOT = { left: 90, right: 900, top: 20, bottom: 505 };
const LABEL_HEIGHT = 48;
const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 4 })
  .format;

/**
 * @param {Row[][]} groups one for each line, in rising size
 * @param {boolean} logarithmic
 * @param {boolean} withBounds
 */
export function drawChart(groups, logarithmic, withBounds) {
  const rows = groups.flat();
  const counts = rows.flatMap(({ best, worst, bound }) => [
    best,
    worst,
    withBounds ? (bound ?? worst) : worst,
  ]);
  const x = scale(
    rows.map((row) => row.nodes),
    logarithmic,
  ).range([PLOT.left, PLOT.right]);
  const y = scale(counts, logarithmic).range([PLOT.bottom, PLOT.top]).nice();
  const svg = d3.select('#chart').attr('viewBox', `0 0 ${SIZE.width} ${SIZE.height}`);
  svg.selectChildren().remove();
  drawAxes(svg.append('g'), x, y, d3.sort(new Set(rows.map((row) => row.nodes))));
  const labelHeights = spread(groups.map((group) => y(group[group.length - 1].mean)));
  groups.forEach((group, index) => {
    const layer = svg
      .append('g')
      .attr('class', 'series')
      .style('color', `var(--${series(index).colour})`);
    const symbol = d3.symbol(d3.symbolsFill[index % d3.symbolsFill.length], 75)();
    if (withBounds) drawBound(layer, group, symbol, x, y);
    drawSeries(layer, group, symbol, x, y);
    drawLabel(layer, group[0], symbol, labelHeights[index]);
  });
}

/**
 * @param {number[]} values
 * @param {boolean} logarithmic
 * @returns {Scale}
 */
function scale(values, logarithmic) {
  const [least = 1, most = 1] = d3.extent(values, (value) => Math.max(1, value));
  // A count of 0 has no logarithm, and sits on the axis.
  return logarithmic
    ? d3
        .scaleLog()
        .domain([least / 1.15, most * 1.15])
        .clamp(true)
    : d3.scaleLinear().domain([0, most * 1.02]);
}

/**
 * @param {Layer} layer
 * @param {Scale} x
 * @param {Scale} y
 * @param {number[]} sizes
 */
function drawAxes(layer, x, y, sizes) {
  const sizesFit = d3.pairs(sizes, (a, b) => x(b) - x(a)).every((gap) => gap > 50);
  const across = d3
    .axisBottom(x)
    .tickValues(sizesFit ? sizes : ticks(x))
    .tickSize(PLOT.top - PLOT.bottom);
  const upward = d3
    .axisLeft(y)
    .tickValues(ticks(y))
    .tickSize(PLOT.left - PLOT.right);
  for (const [axis, shift] of /** @type {const} */ ([
    [across, `0,${PLOT.bottom}`],
    [upward, `${PLOT.left},0`],
  ])) {
    axis.tickPadding(8).tickFormat((value) => compact(Number(value)));
    layer.append('g').attr('class', 'axis').attr('transform', `translate(${shift})`).call(axis);
  }
  const titles = layer.append('g').attr('text-anchor', 'middle');
  titles
    .append('text')
    .attr('x', (PLOT.left + PLOT.right) / 2)
    .attr('y', SIZE.height - 6)
    .text('nodes');
  titles
    .append('text')
    .attr('transform', `translate(22,${PLOT.bottom / 2}) rotate(-90)`)
    .text('messages');
}

/**
 * The ticks that d3 would label.
 * @param {Scale} scale
 */
function ticks(scale) {
  const label = scale.tickFormat(10);
  return scale.ticks(10).filter((tick) => Number.isInteger(tick) && label(tick) !== '');
}

/**
 * @param {Layer} layer
 * @param {Row[]} rows
 * @param {string | null} symbol
 * @param {Scale} x
 * @param {Scale} y
 */
function drawBound(layer, rows, symbol, x, y) {
  const points = rows.flatMap(({ nodes, bound }) =>
    bound === null ? [] : [`${x(nodes)},${y(bound)}`],
  );
  const line = layer
    .append('polyline')
    .attr('class', 'stroke bound')
    .attr('points', points.join(' '));
  line.attr('stroke-dasharray', '2 5').attr('stroke-width', 1.5);
  // The hollow marks say whose bound it is to those who cannot tell the colours apart.
  for (const point of points) {
    const mark = layer.append('path').attr('class', 'stroke bound').attr('d', symbol);
    mark.attr('transform', `translate(${point})`);
  }
}

/**
 * @param {Layer} layer
 * @param {Row[]} rows
 * @param {string | null} symbol
 * @param {Scale} x
 * @param {Scale} y
 */
function drawSeries(layer, rows, symbol, x, y) {
  const means = rows.map(({ nodes, mean }) => `${x(nodes)},${y(mean)}`);
  layer
    .append('polyline')
    .attr('class', 'stroke')
    .attr('stroke-width', 2.5)
    .attr('points', means.join(' '));
  for (const { algorithm, nodes, best, mean, worst } of rows) {
    const bar = `M${x(nodes) - 4},${y(best)}h8h-4V${y(worst)}h-4h8`;
    layer.append('path').attr('class', 'stroke').attr('d', bar);
    const [size, least, usual, most] = [nodes, best, mean, worst].map(formatNumber);
    const mark = layer.append('path').attr('class', 'mark').attr('d', symbol);
    mark.attr('transform', `translate(${x(nodes)},${y(mean)})`);
    mark
      .append('title')
      .text(`${algorithm}, ${size} nodes: best ${least}, mean ${usual}, worst ${most}`);
  }
}

/**
 * @param {Layer} layer
 * @param {Row} row
 * @param {string | null} symbol
 * @param {number} height
 */
function drawLabel(layer, { algorithm, topology, formula }, symbol, height) {
  const label = layer.append('g').attr('transform', `translate(${PLOT.right + 20},${height})`);
  label.append('path').attr('d', symbol);
  label
    .append('text')
    .attr('x', 14)
    .attr('y', 5)
    .attr('font-weight', 700)
    .text(shorten(algorithm, 28));
  [topology, formula && `bound ${formula}`].forEach((detail, line) => {
    const text = label.append('text').attr('font-size', 12).text(shorten(detail, 42));
    text.attr('x', 14).attr('y', 19 + 13 * line);
  });
}

/**
 * Moves labels apart, keeping their order and staying within the chart.
 * @param {number[]} wanted
 */
function spread(wanted) {
  const heights = [...wanted];
  let free = PLOT.top;
  d3.sort(wanted.keys(), (i) => wanted[i]).forEach((i, rank) => {
    const lowest = PLOT.bottom - (wanted.length - 1 - rank) * LABEL_HEIGHT;
    heights[i] = Math.min(lowest, Math.max(free, wanted[i]));
    free = heights[i] + LABEL_HEIGHT;
  });
  return heights;
}
