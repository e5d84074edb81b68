/** @import { Row } from './sweep-chart.js'; */
import { byId, element, formatNumber, pageData, tableHead, tableRow, typedById } from './dom.js';
import { drawChart, MOST_SERIES } from './sweep-chart.js';

const rows = /** @type {Row[]} */ (await pageData());
const groups = d3
  .groups(rows, (row) => JSON.stringify([row.algorithm, row.topology]))
  .map(([, same]) => d3.sort(same, (row) => row.nodes));
const logarithmic = typedById('logarithmic', HTMLInputElement);
const bounds = typedById('bounds', HTMLInputElement);

function draw() {
  drawChart(groups.slice(0, MOST_SERIES), logarithmic.checked, bounds.checked);
}

/** @param {Row} row */
function figures({ algorithm, topology, nodes, runs, best, mean, worst, bound, formula }) {
  const numbers = [nodes, runs, best, mean, worst, bound].map((n) =>
    n === null ? '' : formatNumber(n),
  );
  return tableRow([algorithm, topology, ...numbers, formula]);
}

byId('figures').append(
  tableHead([
    'algorithm',
    'topology',
    'nodes',
    'runs',
    'best',
    'mean',
    'worst',
    'bound',
    'formula',
  ]),
  element('tbody', {}, ...groups.flat().map(figures)),
);
if (groups.length > MOST_SERIES) {
  byId('notice').hidden = false;
  byId('notice').textContent =
    `The chart has the first ${MOST_SERIES} of ${groups.length} series, and the table has all.`;
}
logarithmic.addEventListener('change', draw);
bounds.addEventListener('change', draw);
draw();
