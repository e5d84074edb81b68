/** @import { Geometry, Route } from './geometry.js'; */
/** @import { Flight, Run } from './run.js'; */
/** @import { Surface } from './surface.js'; */
/** @import { Point } from './types.js'; */
import { formatNumber, shorten } from './dom.js';
import { beside } from './geometry.js';
import { distance } from './surface.js';
import { series } from './theme.js';

const MOST_DRAWN = 500;
const MOST_LABELLED = 16;
const CHIP_HEIGHT = 19;
/** How far a message gets that never arrives. */
const SHORT_OF_ARRIVAL = 0.6;

/**
 * Draws each message on its way along its link, and the one that has just arrived.
 * @param {Surface} surface
 * @param {Geometry} geometry
 * @param {Run} run
 * @param {number} position
 * @returns {string[]} what was left out
 */
export function drawFlights(surface, geometry, run, position) {
  const count = run.timetable.count(position, position);
  const number = Math.floor(position);
  const arrived = position - number < 0.5 ? run.endedFlights.get(number) : undefined;
  const drawn = [
    ...(arrived ? [arrived] : []),
    ...run.timetable.soonest(position, position, MOST_DRAWN),
  ];
  const soonest = geometry.spacing > 45 && drawn.length < 10 * MOST_LABELLED ? MOST_LABELLED : 1;
  const chips = new Chips(surface, geometry);
  for (const [rank, flight] of drawn.entries()) {
    const route = geometry.route(flight.from, flight.to);
    const share = shareTravelled(flight, position, route, geometry.radius);
    drawDart(surface, flight, route, share, geometry.radius);
    if (rank < soonest) chips.place(flight, route, share);
  }
  chips.draw(arrived);
  if (count <= MOST_DRAWN) return [];
  return [
    `Showing the next ${formatNumber(MOST_DRAWN)} of ${formatNumber(count)} messages in flight.`,
  ];
}

/**
 * @param {Flight} flight
 * @param {number} position
 * @param {Route} route
 * @param {number} radius
 */
function shareTravelled({ sentAt, endsAt, fate }, position, route, radius) {
  const first = Math.min(0.4, (radius * 2.4) / route.length);
  const last =
    fate === 'receive' ? 1 - Math.min(0.4, (radius * 1.3) / route.length) : SHORT_OF_ARRIVAL;
  return first + (last - first) * Math.min(1, (position - sentAt) / (endsAt - sentAt));
}

/**
 * A short arrow that keeps to the right of its link, so that two that cross do not hide each other.
 * @param {Surface} surface
 * @param {Flight} flight
 * @param {Route} route
 * @param {number} share
 * @param {number} radius
 */
function drawDart(surface, flight, route, share, radius) {
  const length = Math.max(7, radius);
  const points = [share - length / route.length, share].map((at) => beside(route, at, length / 5));
  surface.arrow(
    points,
    { colour: series(flight.type).colour, width: length / 8 },
    Math.max(6, length / 2),
  );
}

/** The labels of messages. Those that arrive soonest get their place first; none covers another. */
class Chips {
  /** @type {{flight: Flight, text: string, at: Point, width: number}[]} */
  #placed = [];
  #surface;
  #geometry;

  /**
   * @param {Surface} surface
   * @param {Geometry} geometry
   */
  constructor(surface, geometry) {
    this.#surface = surface;
    this.#geometry = geometry;
  }

  /**
   * @param {Flight} flight
   * @param {Route} route
   * @param {number} share
   */
  place(flight, route, share) {
    const text = shorten(flight.label, 24);
    const width = this.#surface.measure(text, { size: 12, bold: true }) + 10;
    const at = this.#spots(route, share, width).find((spot) => this.#isFree(spot, width));
    if (at) this.#placed.push({ flight, text, at, width });
  }

  /**
   * @param {Route} route
   * @param {number} share
   * @param {number} width
   * @returns {Point[]} the best first
   */
  #spots(route, share, width) {
    const { radius, centre, layout } = this.#geometry;
    const [here, right] = [route.at(share), beside(route, share, 1)];
    const [across, down] = [Math.abs(right.x - here.x), Math.abs(right.y - here.y)];
    const offset = 10 + (across * width + down * CHIP_HEIGHT) / 2;
    const clear = Math.min(
      0.5,
      (radius + 2 + (down * width + across * CHIP_HEIGHT) / 2) / route.length,
    );
    const along = Math.max(clear, Math.min(1 - clear, share - radius / 2 / route.length));
    // The outside of a ring belongs to the captions.
    const side = layout.ring && distance(right, centre) > distance(here, centre) ? -1 : 1;
    const further = offset + CHIP_HEIGHT + 2;
    const offsets = layout.ring
      ? [offset, further, further + CHIP_HEIGHT, -offset]
      : [offset, -offset, further, -further];
    return offsets.map((each) => beside(route, along, side * each));
  }

  /**
   * @param {Point} at
   * @param {number} width
   */
  #isFree(at, width) {
    const { points, radius } = this.#geometry;
    /** @type {(other: Point, across: number, down: number) => boolean} */
    const covers = (other, across, down) =>
      Math.abs(other.x - at.x) < width / 2 + across &&
      Math.abs(other.y - at.y) < CHIP_HEIGHT / 2 + down;
    return (
      at.x > width / 2 &&
      at.x < this.#surface.width - width / 2 &&
      !this.#placed.some((chip) => covers(chip.at, chip.width / 2, CHIP_HEIGHT / 2)) &&
      !points.some((point) => covers(point, radius * 0.8, radius * 0.8))
    );
  }

  /** @param {Flight | undefined} arrived */
  draw(arrived) {
    const surface = this.#surface;
    for (const { flight, text, at, width } of this.#placed) {
      const isLost = flight === arrived && flight.fate === 'lose';
      const colour = isLost ? 'bad' : series(flight.type).colour;
      const filled = flight === arrived && !isLost;
      surface.context.beginPath();
      surface.context.roundRect(at.x - width / 2, at.y - CHIP_HEIGHT / 2, width, CHIP_HEIGHT, 6);
      surface.fill(filled ? colour : 'panel');
      surface.stroke({ colour, width: 1.2 });
      surface.text(text, at, { size: 12, bold: true, colour: filled ? 'panel' : colour });
      if (isLost) {
        surface.line(
          [-0.5, 0.5].map((end) => ({ x: at.x + end * width, y: at.y })),
          { colour, width: 2 },
        );
      }
    }
  }
}
