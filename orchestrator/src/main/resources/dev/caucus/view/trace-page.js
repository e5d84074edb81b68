/** @import { Trace } from './types.js'; */
import { bindControls, showControls } from './controls.js';
import { byId, element, formatNumber, pageData } from './dom.js';
import { glyphsFor } from './glyphs.js';
import { NetworkView } from './network-view.js';
import { Player } from './player.js';
import { Run } from './run.js';
import { SpacetimeView } from './spacetime-view.js';
import { showStep } from './step-panel.js';
import { Tallies } from './tallies.js';
import { showVariables } from './variables-table.js';

const SHAPES = { GRAPH: 'graph', RING: 'ring', COMPLETE: 'complete graph', STAR: 'star' };
/** Text that changes faster than this cannot be read, and would slow the pictures down. */
const TEXT_INTERVAL_MILLIS = 100;

const trace = /** @type {Trace} */ (await pageData());
const run = new Run(trace);
const glyphOf = glyphsFor(run.states);
const player = new Player(run.length, show);
const network = new NetworkView(byId('network'), run, glyphOf, () => show(true));
const spacetime = new SpacetimeView(byId('spacetime'), run, glyphOf, (step) => player.seek(step));
const tallies = new Tallies(run, glyphOf);
let written = { number: -1, atMillis: 0 };

function show(pinsChanged = false) {
  const number = Math.floor(player.position);
  const isTooSoon = player.playing && performance.now() - written.atMillis < TEXT_INTERVAL_MILLIS;
  if (pinsChanged || (number !== written.number && !isTooSoon)) {
    written = { number, atMillis: performance.now() };
    showStep(run, number);
    tallies.show(number);
    showVariables(run, number, network.pinned);
  }
  showControls(player);
  network.draw(player.position);
  spacetime.draw(player.position);
}

function introduce() {
  document.title = `${trace.algorithm} · Caucus`;
  byId('algorithm').textContent = trace.algorithm;
  const size = `${SHAPES[trace.shape]} of ${formatNumber(trace.processes.length - trace.helperCount)}`;
  const settings = Object.entries(trace.settings).map(([name, value]) => `${name} ${value}`);
  byId('about').textContent = [size, ...settings, trace.origin].filter(Boolean).join(' · ');
  const notices = trace.notices.map((notice) => element('p', { className: 'notice' }, notice));
  if (trace.ending?.ok === false) {
    const show = element(
      'button',
      { onclick: () => player.seek(run.length) },
      `Go to step ${formatNumber(run.length)}`,
    );
    const title = element(
      'strong',
      {},
      trace.ending.violated ? '✕ Counter-example. ' : '✕ The run failed. ',
    );
    notices.unshift(element('p', { className: 'notice bad' }, title, trace.ending.sentence, show));
  }
  byId('notices').replaceChildren(...notices);
}

/** A slide can link to one step, as in run.html#step=12. */
function seekLinkedStep() {
  player.seek(Number(/^#step=(\d+)$/.exec(location.hash)?.[1] ?? 0));
}

introduce();
bindControls(player, run.milestones, (factor) => spacetime.widen(factor));
addEventListener('hashchange', seekLinkedStep);
seekLinkedStep();
