/** @import { ClusterEvent, State } from './dashboard-types.js'; */
import { glyphOf, stateOf } from './cluster-view.js';
import { formatNumber, shorten } from './dom.js';
import { drawGlyph, lanePen } from './glyphs.js';
import { History } from './history.js';
import { Surface } from './surface.js';

const WINDOW_MILLIS = 60_000;
const LANE_HEIGHT = 20;
const TOP = 22;
const NOT_SEEN = '';

/** A lane for each process: its state as this page saw it, and its events as it told them. */
export class TimelineView {
  /** @type {Map<string, History<string>>} by the time in milliseconds */
  #lanes = new Map();
  /** @type {ClusterEvent[]} */
  #events = [];
  #now = 0;
  #box;
  #surface;

  /** @param {HTMLElement} box */
  constructor(box) {
    this.#box = box;
    this.#surface = new Surface(box, () => this.#draw());
  }

  /** @param {State} state */
  show({ status, events, now }) {
    this.#now = Math.max(this.#now, Date.parse(now));
    this.#events = events;
    this.#lanes = new Map(
      status.nodes.map((member) => {
        const lane = this.#lanes.get(member.name) ?? new History(NOT_SEEN);
        if (lane.at(this.#now) !== stateOf(member)) lane.set(this.#now, stateOf(member));
        return [member.name, lane];
      }),
    );
    this.#box.style.height = `${(TOP + 4 + this.#lanes.size * LANE_HEIGHT) * this.#surface.scale}px`;
    this.#draw();
  }

  #draw() {
    if (this.#lanes.size === 0) return;
    const surface = this.#surface;
    const from = this.#now - WINDOW_MILLIS;
    const x = d3.scaleLinear([from, this.#now], [70, surface.width - 130]);
    surface.clear();
    for (const seconds of d3.range(0, WINDOW_MILLIS / 1000, 10)) {
      const at = { x: x(this.#now - seconds * 1000), y: 8 };
      surface.text(seconds ? `${seconds} s ago` : 'now', at, { size: 11, colour: 'muted' });
    }
    [...this.#lanes].forEach(([name, lane], index) => {
      const at = (/** @type {number} */ time) => ({
        x: x(Math.max(from, time)),
        y: TOP + (index + 0.5) * LANE_HEIGHT,
      });
      surface.text(shorten(name, 7), { x: 60, y: at(from).y }, { bold: true, align: 'right' });
      for (const { from: since, to, value } of lane.stretches(from, this.#now)) {
        const glyph = glyphOf(value);
        surface.line(
          [at(since), at(to)],
          value === NOT_SEEN ? { colour: 'wash' } : lanePen(glyph, 2),
        );
        if (since > from && ['cross', 'bars'].includes(glyph.mark ?? ''))
          drawGlyph(surface, glyph, at(since), 6);
      }
      for (const event of this.#events) {
        const time = Date.parse(event.time);
        if (event.node === name && time > from) this.#drawEvent(event, at(time));
      }
    });
  }

  /**
   * @param {ClusterEvent} event
   * @param {import('./types.js').Point} at
   */
  #drawEvent({ kind, node, leader, failoverMs }, at) {
    const surface = this.#surface;
    if (leader === node) {
      drawGlyph(surface, glyphOf('leader'), at, 6);
      if (failoverMs === null) return;
      const text = `failover ${formatNumber(Math.round(failoverMs))} ms`;
      surface.text(text, { x: at.x + 10, y: at.y - 9 }, { size: 11, bold: true, align: 'left' });
    } else if (kind === 'suspicion' || kind.endsWith('lost')) {
      const mark = kind === 'suspicion' ? '?' : '!';
      surface.text(mark, at, { size: 16, bold: true, colour: 'bad', halo: true });
    }
  }
}
