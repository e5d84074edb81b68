/** @import { Flight } from './run.js'; */

const sentBy = d3.bisector((/** @type {Flight} */ flight) => flight.sentAt).right;
const endedBy = d3.bisector((/** @type {Flight} */ flight) => flight.endsAt).right;

/** Finds the messages that a frame shows, without sorting the tens of thousands in flight. */
export class Timetable {
  #departures;
  #arrivals;

  /** @param {Flight[]} flights */
  constructor(flights) {
    this.#departures = flights.toSorted((a, b) => a.sentAt - b.sentAt);
    this.#arrivals = flights.toSorted((a, b) => a.endsAt - b.endsAt);
  }

  /**
   * How many are on their way at some time between two positions.
   * @param {number} from
   * @param {number} to
   */
  count(from, to) {
    return sentBy(this.#departures, to) - endedBy(this.#arrivals, from);
  }

  /**
   * Those of them that end soonest.
   * @param {number} from
   * @param {number} to
   * @param {number} most
   */
  soonest(from, to, most) {
    const wanted = Math.min(most, this.count(from, to));
    const found = [];
    for (let i = endedBy(this.#arrivals, from); found.length < wanted; i++) {
      if (this.#arrivals[i].sentAt <= to) found.push(this.#arrivals[i]);
    }
    return found;
  }

  /**
   * Those of them that begin or end nearest to a step, the nearest first.
   * @param {number} from
   * @param {number} to
   * @param {number} most
   * @param {number} step
   */
  nearest(from, to, most, step) {
    /** @type {(flights: Flight[], middle: number) => Flight[]} */
    const around = (flights, middle) => flights.slice(Math.max(0, middle - most), middle + most);
    const candidates =
      this.count(from, to) <= most
        ? this.soonest(from, to, most)
        : new Set([
            ...around(this.#arrivals, endedBy(this.#arrivals, step)),
            ...around(this.#departures, sentBy(this.#departures, step)),
          ]);
    return [...candidates]
      .filter(({ sentAt, endsAt }) => sentAt <= to && endsAt > from)
      .sort((a, b) => remoteness(a, step) - remoteness(b, step))
      .slice(0, most);
  }
}

/**
 * @param {Flight} flight
 * @param {number} step
 */
export function remoteness({ sentAt, endsAt }, step) {
  return Math.min(Math.abs(sentAt - step), Math.abs(endsAt - step));
}
