/** @import { Member } from './dashboard-types.js'; */
import { stateOf } from './cluster-view.js';
import { perform } from './dashboard-actions.js';
import { byId, element, tableHead, tableRow, typedById } from './dom.js';

/** @type {[label: string, isUseful: (state: Member['state']) => boolean][]} */
const FAULTS = [
  ['Crash', (state) => state !== 'down'],
  ['Pause', (state) => state === 'up'],
  ['Resume', (state) => state === 'unreachable'],
  ['Restart', () => true],
];

/** The processes with their buttons. Rows stay in place, so an update never swallows a click. */
export class NodesTable {
  /** @type {ReturnType<typeof newRow>[]} */
  #rows = [];

  constructor() {
    const partition = typedById('partition', HTMLButtonElement);
    const ticked = () => this.#rows.filter(({ tick }) => tick.checked).map(({ name }) => name);
    byId('nodes').addEventListener('change', () => (partition.disabled = ticked().length === 0));
    partition.addEventListener('click', () => perform('partition', [ticked().join(',')]));
    byId('heal').addEventListener('click', () => perform('heal', []));
  }

  /** @param {Member[]} members */
  show(members) {
    if (
      members.length !== this.#rows.length ||
      members.some(({ name }, i) => name !== this.#rows[i].name)
    ) {
      this.#rows = members.map(({ name }) => newRow(name));
      byId('nodes').replaceChildren(
        tableHead(['node', 'role', 'state', 'leader', 'pid', 'faults']),
        element('tbody', {}, ...this.#rows.map(({ row }) => row)),
      );
    }
    members.forEach((member, index) => {
      const { row, buttons } = this.#rows[index];
      const cut = member.cutFrom.length ? `, cut from ${member.cutFrom.join(',')}` : '';
      const texts = [
        member.voter ? 'voter' : member.role,
        stateOf(member) + cut,
        member.leader,
        member.pid,
      ];
      texts.forEach((text, column) => (row.cells[column + 1].textContent = String(text ?? '')));
      row.title = `${member.address} ${member.problem ?? ''}`;
      FAULTS.forEach(([, isUseful], i) => (buttons[i].disabled = !isUseful(member.state)));
    });
  }
}

/** @param {string} name */
function newRow(name) {
  const tick = element('input', { type: 'checkbox' });
  const buttons = FAULTS.map(([label]) => {
    const onclick = () => perform(label.toLowerCase(), [name]);
    return element('button', { ariaLabel: `${label} ${name}`, onclick }, label);
  });
  const row = tableRow([
    element('label', {}, tick, name),
    '',
    '',
    '',
    '',
    element('span', {}, ...buttons),
  ]);
  return { name, tick, buttons, row };
}
