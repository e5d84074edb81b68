/** @import { Glyph } from './glyphs.js'; */
/** @import { Flight, Run } from './run.js'; */
/** @import { Point } from './types.js'; */
import { formatNumber, shorten } from './dom.js';
import { drawGlyph, lanePen } from './glyphs.js';
import { bearing, between, Surface, towards } from './surface.js';
import { series } from './theme.js';
import { remoteness } from './timetable.js';

const MOST_ARROWS = 300;
const MOST_STEPS = 4000;
const FEWEST_STEPS = 6;
const FUTURE_ALPHA = 0.22;
const MARGIN = { top: 24, right: 18, bottom: 6 };

/** One lane for each process and one arrow for each message. Each step has a column of its own. */
export class SpacetimeView {
  #position = 0;
  #x = d3.scaleLinear();
  #laneHeight = 0;
  /** @type {Flight[]} nearest to the current step first */
  #inView = [];
  #run;
  #glyphOf;
  #surface;
  /** How many steps are in view. */
  #span;

  /**
   * @param {HTMLElement} box
   * @param {Run} run
   * @param {(state: string) => Glyph} glyphOf
   * @param {(step: number) => void} seek
   */
  constructor(box, run, glyphOf, seek) {
    this.#run = run;
    this.#glyphOf = glyphOf;
    const readable = Math.max(40, Math.min(MOST_ARROWS, 4 * run.processes.length));
    this.#span = run.length <= 1.75 * readable ? Math.max(1, run.length) : readable;
    this.#surface = new Surface(box, () => this.draw(this.#position));
    const { canvas } = this.#surface;
    canvas.addEventListener('click', (event) => {
      seek(Math.round(this.#x.invert(this.#surface.pointer(event).x)));
    });
    canvas.addEventListener('wheel', (event) => {
      event.preventDefault();
      this.widen(2 ** (event.deltaY / 400));
    });
  }

  /** @param {number} factor by which the number of steps in view grows */
  widen(factor) {
    const span = Math.max(FEWEST_STEPS, this.#span * factor);
    this.#span = Math.max(1, Math.min(span, this.#run.length, MOST_STEPS));
    this.draw(this.#position);
  }

  /** @param {number} position */
  draw(position) {
    this.#position = position;
    const [surface, run] = [this.#surface, this.#run];
    if (surface.width === 0) return;
    const from = Math.max(0, Math.min(position - this.#span * 0.7, run.length - this.#span));
    const to = from + this.#span;
    this.#laneHeight = (surface.height - MARGIN.top - MARGIN.bottom) / run.processes.length;
    surface.clear();
    const left = this.#drawNames();
    this.#x.domain([from, to]).range([left + 10, surface.width - MARGIN.right]);
    surface.context.beginPath();
    surface.context.rect(left, 0, surface.width, surface.height);
    surface.context.clip();
    this.#drawAxis(from, to);
    this.#drawLanes(from, to);
    const omissions = this.#drawArrows(from, to);
    this.#drawLabels();
    this.#drawEvents(from, to);
    this.#drawStates(from, to);
    surface.footnote(omissions);
  }

  /**
   * @param {number} step
   * @param {number} process
   */
  #at(step, process) {
    return { x: this.#x(step), y: MARGIN.top + (process + 0.5) * this.#laneHeight };
  }

  /** @returns {number} the width that they take */
  #drawNames() {
    const every = Math.ceil(13 / Math.max(0.01, this.#laneHeight));
    const lettering = { size: Math.max(11, Math.min(14, this.#laneHeight)), bold: true };
    const lanes = d3.range(0, this.#run.processes.length, every);
    const names = lanes.map((lane) => shorten(this.#run.processes[lane].name, 12));
    const width = 6 + (d3.max(names, (name) => this.#surface.measure(name, lettering)) ?? 0);
    lanes.forEach((lane, i) => {
      this.#surface.text(
        names[i],
        { x: width, y: this.#at(0, lane).y },
        { ...lettering, align: 'right' },
      );
    });
    return width + 4;
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  #drawAxis(from, to) {
    const [surface, run] = [this.#surface, this.#run];
    for (const stretch of run.cuts.stretches(from, to)) {
      if (!stretch.value) continue;
      const left = this.#x(Math.max(from, stretch.from));
      surface.context.beginPath();
      surface.context.rect(left, MARGIN.top - 6, this.#x(stretch.to) - left, surface.height);
      surface.fill('bad-wash', 0.6);
      surface.text(
        'partitioned',
        { x: left + 4, y: MARGIN.top + 2 },
        { size: 11, colour: 'bad', align: 'left' },
      );
    }
    for (const step of this.#x.ticks(6).filter(Number.isInteger)) {
      surface.text(formatNumber(step), { x: this.#x(step), y: 10 }, { size: 12, colour: 'muted' });
    }
    this.#drawUpright(this.#position, { colour: 'accent', width: 9, alpha: 0.22 });
    const { ending } = run.trace;
    if (ending && !ending.ok && to >= run.length) {
      this.#drawUpright(run.length, { colour: 'bad', width: 2, dash: [6, 3] });
      const at = { x: this.#x(run.length) + 8, y: 10 };
      surface.context.clearRect(at.x - 110, 0, 130, 18);
      surface.text(ending.violated ? '✕ violation' : '✕ failure', at, {
        colour: 'bad',
        bold: true,
        align: 'right',
      });
    }
  }

  /**
   * @param {number} position
   * @param {import('./surface.js').Pen} pen
   */
  #drawUpright(position, pen) {
    const x = this.#x(position);
    this.#surface.line(
      [
        { x, y: MARGIN.top - 6 },
        { x, y: this.#surface.height },
      ],
      pen,
    );
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  #drawLanes(from, to) {
    const position = this.#position;
    const width = Math.min(2, this.#laneHeight / 4);
    // Lanes this close would run together, so only those of leaders and of faults are drawn.
    const isDense = this.#laneHeight < 4;
    this.#run.processes.forEach(({ states }, lane) => {
      if (!isDense) {
        const ends = [this.#at(position, lane), this.#at(to, lane)];
        this.#surface.line(ends, { colour: 'line', width: width / 2 });
      }
      for (const stretch of states.stretches(from, position)) {
        const ends = [this.#at(Math.max(stretch.from, from - 1), lane), this.#at(stretch.to, lane)];
        const pen = lanePen(this.#glyphOf(stretch.value), width);
        if (!isDense || pen.dash || pen.colour === 'gold') this.#surface.line(ends, pen);
      }
    });
  }

  /**
   * @param {number} from
   * @param {number} to
   * @returns {string[]} what was left out
   */
  #drawArrows(from, to) {
    const number = Math.floor(this.#position);
    const { timetable } = this.#run;
    const count = timetable.count(from, to);
    this.#inView = timetable.nearest(from, to, MOST_ARROWS, number);
    const crowded = this.#inView.length > 120;
    for (const flight of this.#inView) {
      const current = remoteness(flight, number) === 0;
      const { colour, dash } = series(flight.type);
      const pen = {
        colour,
        // In a crowd, dashes are slow to draw and cannot be made out.
        dash: crowded && !current ? [] : dash,
        width: current ? 2.6 : crowded ? 0.6 : 1.4,
        alpha: current ? 1 : crowded ? 0.6 : 0.8,
      };
      this.#drawArrow(flight, pen, current ? 11 : crowded ? 4 : 8);
    }
    if (count <= MOST_ARROWS) return [];
    return [`Showing the nearest ${MOST_ARROWS} of ${formatNumber(count)} arrows.`];
  }

  /**
   * One that is still in flight ends just past the last step.
   * @param {Flight} flight
   */
  #endOf({ endsAt }) {
    return Math.min(endsAt, this.#run.length + 0.5);
  }

  /**
   * @param {Flight} flight
   * @returns {[Point, Point]}
   */
  #ends(flight) {
    const { from, to, sentAt, fate } = flight;
    const [start, end] = [this.#at(sentAt, from), this.#at(this.#endOf(flight), to)];
    // It stops just short of its receiver's lane, so that it seems to end on no other.
    if (fate !== 'receive') end.y -= Math.sign(to - from) * this.#laneHeight * 0.3;
    return [start, end];
  }

  /**
   * @param {Flight} flight
   * @param {import('./surface.js').Pen} pen
   * @param {number} head
   */
  #drawArrow(flight, pen, head) {
    const surface = this.#surface;
    const share = (this.#position - flight.sentAt) / (this.#endOf(flight) - flight.sentAt);
    if (share < 1) {
      const alpha = share < 0 ? FUTURE_ALPHA : (pen.alpha ?? 1) * 0.45;
      surface.line(this.#path(flight, 1), { ...pen, alpha });
    }
    if (share <= 0) return;
    const points = this.#path(flight, Math.min(1, share));
    const [before, tip] = points.slice(-2);
    if (share >= 1 && flight.fate === 'lose') {
      surface.line(points, pen);
      surface.cross(tip, head / 2, { colour: 'bad', width: 2 });
    } else {
      surface.arrow(points.with(-1, towards(tip, bearing(before, tip), -2)), pen, head);
    }
  }

  /**
   * A message to oneself arches, or it would hide in the lane.
   * @param {Flight} flight
   * @param {number} share of the way
   */
  #path(flight, share) {
    const [start, end] = this.#ends(flight);
    if (flight.from !== flight.to) return [start, between(start, end, share)];
    const rise = Math.min(14, this.#laneHeight * 0.4);
    return [0, 0.15, 0.3, 0.5, 0.7, 1].map((part) => ({
      x: between(start, end, part * share).x,
      y: start.y - rise * Math.sin(Math.PI * part * share),
    }));
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  #drawEvents(from, to) {
    const radius = Math.min(3.2, this.#laneHeight / 4);
    if (radius < 1 || to - from > 600) return;
    for (let number = Math.max(1, Math.ceil(from)); number <= this.#position; number++) {
      const step = this.#run.step(number);
      if (!step || step.process < 0 || step.kind === 'lose') continue;
      // What no message caused is hollow.
      this.#surface.dot(
        this.#at(number, step.process),
        radius,
        step.kind === 'receive' ? 'ink' : 'panel',
      );
      this.#surface.stroke({ colour: 'ink', width: 1.2 });
    }
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  #drawStates(from, to) {
    const radius = Math.max(
      2,
      Math.min(7, this.#laneHeight / 3, 4 * (this.#surface.width / (to - from))),
    );
    this.#run.processes.forEach(({ states }, lane) => {
      for (const stretch of states.stretches(from, this.#position)) {
        if (stretch.from < from) continue;
        drawGlyph(
          this.#surface,
          this.#glyphOf(stretch.value),
          this.#at(stretch.from, lane),
          radius,
        );
      }
    });
  }

  /** Names as many arrows as fit, beginning with those of the current step. */
  #drawLabels() {
    const surface = this.#surface;
    const [left, right] = this.#x.range();
    const sent = this.#inView.filter((flight) => flight.sentAt <= this.#position);
    /** @type {{at: Point, width: number}[]} */
    const taken = [];
    const most = this.#laneHeight <= 24 || sent.length >= 45 ? 3 : sent.length > 22 ? 8 : 22;
    for (const flight of sent.slice(0, most)) {
      const text = shorten(flight.label, 24);
      const lettering = { size: 12, bold: true, colour: series(flight.type).colour };
      const width = surface.measure(text, lettering) + 8;
      const at = this.#labelSpot(flight);
      const covers = taken.some(
        (other) =>
          Math.abs(other.at.x - at.x) < (other.width + width) / 2 &&
          Math.abs(other.at.y - at.y) < 15,
      );
      if (covers || at.x - width / 2 < left - 10 || at.x + width / 2 > right + MARGIN.right)
        continue;
      taken.push({ at, width });
      surface.context.beginPath();
      surface.context.roundRect(at.x - width / 2 + 2, at.y - 7, width - 4, 14, 4);
      surface.fill('panel', 0.85);
      surface.text(text, at, lettering);
    }
  }

  /**
   * Between two lanes, where it covers no event.
   * @param {Flight} flight
   */
  #labelSpot(flight) {
    const [start, end] = this.#ends(flight);
    const lanes = Math.abs(flight.to - flight.from);
    if (lanes === 0) return { x: (start.x + end.x) / 2, y: start.y - this.#laneHeight / 2 };
    const drop = (Math.ceil(lanes / 2) - 0.5) * this.#laneHeight;
    return between(start, end, drop / Math.abs(end.y - start.y));
  }
}
