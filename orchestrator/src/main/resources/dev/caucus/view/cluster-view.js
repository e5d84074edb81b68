/** @import { Member, Status } from './dashboard-types.js'; */
import { Geometry } from './geometry.js';
import { glyphsFor } from './glyphs.js';
import { layOut } from './layout.js';
import { drawCaption, drawLinks, drawProcess } from './network-drawing.js';
import { Surface } from './surface.js';

/** Past this, the links between every two nodes would be a blot. */
const MOST_LINKED_NODES = 20;

export const glyphOf = glyphsFor(['unreachable', 'server', 'oracle']);

/**
 * A leader that is cut off still shows as one, for as long as it believes so itself.
 * @param {Member} member
 */
export function stateOf({ name, role, state, problem, leader }) {
  if (state === 'down') return 'crashed';
  if (state === 'unreachable') return problem === 'is paused' ? 'paused' : state;
  if (role !== 'node') return role;
  if (leader === null) return 'undecided';
  return leader === name ? 'leader' : 'follower';
}

/** The picture of the cluster's processes and of the links that are cut. */
export class ClusterView {
  /** @type {Member[]} */
  #members = [];
  #surface;

  /** @param {HTMLElement} box */
  constructor(box) {
    this.#surface = new Surface(box, () => this.#draw());
  }

  /** @param {Status} status */
  show(status) {
    this.#members = status.nodes;
    this.#draw();
  }

  #draw() {
    const [surface, members] = [this.#surface, this.#members];
    const processes = members.map(({ name }) => name);
    const helperCount = members.filter(({ role }) => role !== 'node').length;
    const layout = layOut({ shape: 'COMPLETE', processes, helperCount, links: [] });
    const geometry = new Geometry(layout, surface, { x: 85, y: 58 });
    /** @type {(from: number, to: number) => boolean} */
    const drops = (from, to) => members[from].cutFrom.includes(processes[to]);
    surface.clear();
    if (members.length <= MOST_LINKED_NODES) {
      drawLinks(surface, geometry, (from, to) => drops(from, to) || drops(to, from));
    }
    members.forEach((member, process) => {
      const state = stateOf(member);
      drawProcess(surface, geometry, process, member.name, glyphOf(state));
      const caption = state === 'follower' ? `follows ${member.leader}` : state;
      if (geometry.spacing > 50) drawCaption(surface, geometry, process, [caption], glyphOf(state));
    });
  }
}
