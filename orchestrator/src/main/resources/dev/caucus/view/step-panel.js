/** @import { Run } from './run.js'; */
/** @import { Step } from './types.js'; */
import { byId, element, formatNumber, shorten } from './dom.js';

const MOST_EFFECTS = 40;
const millis = new Intl.NumberFormat('en', { maximumFractionDigits: 2 }).format;

/**
 * Says what happened in one step, and after the last one how the run ended.
 * @param {Run} run
 * @param {number} number
 */
export function showStep(run, number) {
  const step = run.step(number);
  byId('headline').textContent = shorten(step?.headline ?? 'Before the first step', 300);
  byId('rule').textContent = step?.rule ?? '';
  const lines = step ? effects(run, step) : ['Press Space to play, or → for one step.'];
  const items = lines.slice(0, MOST_EFFECTS).map((line) => element('li', {}, shorten(line, 600)));
  if (lines.length > MOST_EFFECTS) {
    items.push(element('li', {}, `and ${formatNumber(lines.length - MOST_EFFECTS)} more`));
  }
  if (step?.millis)
    items.push(element('li', { className: 'muted' }, `at ${millis(step.millis)} ms`));
  byId('effects').replaceChildren(...items);

  const { ending } = run.trace;
  const verdict = byId('verdict');
  verdict.hidden = !ending || number < run.length;
  verdict.textContent = ending?.sentence ?? '';
  verdict.classList.toggle('bad', ending?.ok === false);
}

/**
 * @param {Run} run
 * @param {Step} step
 */
function effects({ trace }, step) {
  const sent = step.sent.map((message) => trace.messages[message]);
  const receivers = (/** @type {typeof sent} */ same) =>
    same.map(({ to }) => trace.processes[to]).join(', ');
  return [
    ...step.changes.map(({ summary }) => summary.replaceAll(' -> ', ' → ')),
    ...d3
      .rollups(sent, receivers, ({ text }) => text)
      .map(([text, to]) => `sends ${text} to ${to}`),
    ...step.notes.map((note) => `announces ${note}`),
  ];
}
