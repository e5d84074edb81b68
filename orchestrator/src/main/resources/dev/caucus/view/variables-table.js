/** @import { Run } from './run.js'; */
import { byId, element, formatNumber, shorten, tableHead, tableRow } from './dom.js';

const MOST_ROWS = 24;
const NARROW_CHARACTERS = 12;

/**
 * Lists every variable of every process, or in a large run of those that matter now.
 * @param {Run} run
 * @param {number} number
 * @param {Set<number>} pinned
 */
export function showVariables(run, number, pinned) {
  const acting = run.step(number)?.process ?? -1;
  const isLarge = run.processes.length > MOST_ROWS;
  const others = isLarge ? [Math.max(0, acting)] : run.processes.keys();
  const shown = [...new Set([...pinned, ...others])];
  // The wide ones come last, so that they push no other out of view.
  const columns = d3
    .sort(run.variables, ([, { widest }]) => widest > NARROW_CHARACTERS)
    .map(([name]) => name);
  const rows = shown.map((process) => row(run, number, process, columns, pinned.has(process)));
  const table = byId('variables');
  table.replaceChildren(
    tableHead(['process', 'shown as', ...columns]),
    element('tbody', {}, ...rows),
  );
  if (isLarge) {
    const hint = `Showing ${shown.length} of ${formatNumber(run.processes.length)}. Click a process to keep it here.`;
    table.append(element('caption', { className: 'muted' }, hint));
  } else if (pinned.size === 0 && acting >= 0) {
    reveal(rows[acting]);
  }
}

/**
 * @param {Run} run
 * @param {number} number
 * @param {number} process
 * @param {string[]} columns
 * @param {boolean} inFull
 */
function row(run, number, process, columns, inFull) {
  const { name, states, values } = run.processes[process];
  const step = run.step(number);
  const changed = step?.process === process ? step.changes.map(({ variable }) => variable) : [];
  const cells = columns.map((variable) => {
    const title = values.get(variable)?.at(number) ?? '';
    return element(
      'span',
      { title, className: changed.includes(variable) ? 'changed' : '' },
      shorten(title, inFull ? 5000 : 120),
    );
  });
  const made = tableRow([name, states.at(number), ...cells]);
  made.classList.toggle('acting', step?.process === process);
  made.classList.toggle('full', inFull);
  return made;
}

/**
 * Scrolls the table alone: scrollIntoView would move a narrow page too.
 * @param {HTMLElement} row
 */
function reveal({ offsetTop, offsetHeight }) {
  const panel = byId('variables-panel');
  const lowest = offsetTop + offsetHeight - panel.clientHeight + 4;
  panel.scrollTop = Math.max(lowest, Math.min(panel.scrollTop, offsetTop - offsetHeight));
}
