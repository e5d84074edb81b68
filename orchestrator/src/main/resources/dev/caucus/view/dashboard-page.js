/** @import { Choice, Leadership, LockUser, State, Status } from './dashboard-types.js'; */
import { ClusterView } from './cluster-view.js';
import { bindLauncher } from './dashboard-actions.js';
import { byId, element, formatNumber, pageData, tableHead, tableRow } from './dom.js';
import { NodesTable } from './nodes-table.js';
import { TimelineView } from './timeline-view.js';

const POLL_MILLIS = 400;
const GONE =
  'The dashboard has stopped; run `caucus view` again, and open the address that it prints.';
const clock = new Intl.DateTimeFormat('en-GB', {
  hour: '2-digit',
  minute: '2-digit',
  second: '2-digit',
  fractionalSecondDigits: 3,
}).format;

const cluster = new ClusterView(byId('network'));
const timeline = new TimelineView(byId('timeline'));
const nodes = new NodesTable();

/** @param {Leadership} leadership */
function sentence({ algorithm, leader, term }) {
  const who = leader === null ? 'No leader' : `Node ${leader} leads`;
  return `${who} (${algorithm}${term ? `, term ${term}` : ''})`;
}

/** @param {Status} status */
function showLeader(status) {
  const heading = sentence(status);
  // A screen reader would repeat it after every poll.
  if (byId('leader').textContent !== heading) byId('leader').textContent = heading;
  document.title = `${heading} · Caucus`;
  const up = status.nodes.filter(({ state }) => state === 'up').length;
  byId('about').textContent = [
    `${up} of ${status.nodes.length} processes answer`,
    !status.majority && 'no majority, so no new permits',
    `lease ${formatNumber(status.leaseMs)} ms`,
    status.algorithm !== status.service.algorithm && `for locks: ${sentence(status.service)}`,
  ]
    .filter(Boolean)
    .join(' · ');
}

/** @param {LockUser} user */
function lockRow({ lock, permits, slot, fence, leaving, node, host, pid, ageMs }) {
  const state = slot === undefined ? 'waits' : leaving ? 'leaving' : 'holds';
  const age = `${formatNumber(Math.floor(ageMs / 1000))} s`;
  return [lock, permits, state, slot ?? '', node, `${pid}@${host}`, age, fence ?? ''].map(String);
}

/** @param {State['locks']} locks */
function showLocks({ holders, waiters, total, unheard }) {
  const users = d3.sort([...holders, ...waiters], ({ lock }) => lock);
  fill(
    'locks',
    ['lock', 'K', 'state', 'slot', 'node', 'client', 'age', 'fence'],
    users.map(lockRow),
  );
  byId('locks-remark').textContent = [
    total === 0 && 'No holder or waiter is known.',
    total > users.length &&
      `Showing ${users.length} of ${formatNumber(total)}; \`caucus locks\` lists all.`,
    unheard.length > 0 && `${unheard.join(' ')} Clients there are not listed.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/**
 * Leaves a table alone unless it has changed, so that its text can be selected.
 * @param {string} id
 * @param {string[]} titles
 * @param {string[][]} rows
 */
function fill(id, titles, rows) {
  const parts = rows.length ? [tableHead(titles), element('tbody', {}, ...rows.map(tableRow))] : [];
  if (parts.map((part) => part.textContent).join('') !== byId(id).textContent)
    byId(id).replaceChildren(...parts);
}

/** @param {State} state */
function show(state) {
  showLeader(state.status);
  cluster.show(state.status);
  nodes.show(state.status.nodes);
  timeline.show(state);
  const events = state.events.map(({ time, node, kind, message }) => [
    clock(new Date(time)),
    node,
    kind,
    message,
  ]);
  fill('events', ['time', 'node', 'event', 'what and why'], events.reverse());
  showLocks(state.locks);
}

async function poll() {
  /** @type {State | {problem: string}} */
  const state = await fetch('state')
    .then((reply) => reply.json())
    .catch(() => ({ problem: GONE }));
  setTimeout(poll, POLL_MILLIS);
  byId('problem').hidden = !('problem' in state);
  byId('cluster').classList.toggle('stale', 'problem' in state);
  if ('problem' in state) {
    byId('leader').textContent = 'No contact with the cluster';
    byId('problem').textContent = state.problem;
  } else {
    show(state);
  }
}

bindLauncher(/** @type {Choice[]} */ (await pageData()));
await poll();
