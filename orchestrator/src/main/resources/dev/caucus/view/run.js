/** @import { Cut, Look, Message, Step, Trace } from './types.js'; */
import { History } from './history.js';
import { Timetable } from './timetable.js';

/**
 * One journey of a message. One that is delivered twice makes two.
 * @typedef {Omit<Message, 'text'> & {sentAt: number, endsAt: number, fate: Fate}} Flight
 * @typedef {'receive' | 'lose' | 'pending'} Fate
 */

const UNKNOWN_LOOK = { state: 'unknown', parent: -1, tokens: 0, caption: '' };
const CRASHED_LOOK = { ...UNKNOWN_LOOK, state: 'crashed' };

/** A trace, indexed by step. Step k is the state after k actions, and step 0 is before any. */
export class Run {
  /** @type {Flight[]} */
  flights = [];
  /** @type {Map<number, Flight>} by the step that ends it */
  endedFlights = new Map();
  /** The cuts in force; null while the network is whole. */
  cuts = new History(/** @type {Cut[] | null} */ (null));
  /** @type {number[]} the steps with a fault, or in which a process takes another state */
  milestones = [];
  /** @type {Set<string>} */
  states = new Set();
  /** @type {Map<string, {widest: number, varies: boolean}>} */
  variables = new Map();
  hasCaptions = false;
  /** @type {Flight[]} by the position of the message */
  #firstFlights = [];

  /** @param {Trace} trace */
  constructor(trace) {
    this.trace = trace;
    this.length = trace.steps.length;
    this.processes = trace.processes.map((name) => ({
      name,
      /** What the machine last said of itself, which a fault hides for a while. */
      ownLook: UNKNOWN_LOOK,
      looks: new History(UNKNOWN_LOOK),
      states: new History(UNKNOWN_LOOK.state),
      /** @type {Map<string, History<string>>} */
      values: new Map(),
    }));
    /** @type {number[][]} the step at which each counted message of a type was sent */
    this.sendings = trace.messageTypes.map(() => []);
    trace.firstValues.forEach((step) => this.#add(step, 0));
    trace.steps.forEach((step, index) => this.#add(step, index + 1));
    this.timetable = new Timetable(this.flights);
  }

  /**
   * @param {number} number
   * @returns {Step | undefined}
   */
  step(number) {
    return this.trace.steps[number - 1];
  }

  /** @param {number} number */
  sentByType(number) {
    return this.sendings.map((steps) => d3.bisectRight(steps, number));
  }

  /**
   * @param {number} number
   * @param {number} from
   * @param {number} to
   */
  isCut(number, from, to) {
    return (this.cuts.at(number) ?? []).some(({ groups, oneWay }) => {
      const [source, target] = [from, to].map((end) =>
        groups.findIndex((group) => group.includes(end)),
      );
      return source >= 0 && target >= 0 && (oneWay ? source < target : source !== target);
    });
  }

  /**
   * @param {Step} step
   * @param {number} number
   */
  #add(step, number) {
    if (step.message >= 0) this.#land(step, number);
    step.sent.forEach((message) => this.#launch(this.trace.messages[message], number));
    if (step.kind === 'partition' || step.kind === 'heal') {
      const cuts = [...(this.cuts.at(number) ?? []), ...step.cuts];
      this.cuts.set(number, step.kind === 'heal' ? null : cuts);
      this.milestones.push(number);
    } else if (step.process >= 0) {
      this.#addLook(step, number);
      this.#addValues(step, number);
    }
  }

  /**
   * @param {Message} message
   * @param {number} number
   */
  #launch({ from, to, type, label, counted }, number) {
    const endsAt = this.length + 1;
    /** @type {Flight} */
    const flight = { from, to, type, label, counted, sentAt: number, endsAt, fate: 'pending' };
    this.flights.push(flight);
    this.#firstFlights.push(flight);
    if (counted) this.sendings[type].push(number);
  }

  /**
   * @param {Step} step
   * @param {number} number
   */
  #land(step, number) {
    let flight = this.#firstFlights[step.message];
    if (flight.fate !== 'pending') {
      flight = { ...flight };
      this.flights.push(flight);
    }
    flight.endsAt = number;
    flight.fate = step.kind === 'lose' ? 'lose' : 'receive';
    this.endedFlights.set(number, flight);
  }

  /**
   * @param {Step} step
   * @param {number} number
   */
  #addLook(step, number) {
    if (!step.look && !['crash', 'restart', 'pause', 'resume'].includes(step.kind)) return;
    const process = this.processes[step.process];
    process.ownLook = step.look ?? process.ownLook;
    /** @type {Look} */
    let look = process.ownLook;
    if (step.kind === 'crash') look = CRASHED_LOOK;
    if (step.kind === 'pause') look = { ...look, state: 'paused' };
    process.looks.set(number, look);
    this.hasCaptions ||= look.caption !== '';
    if (process.states.at(number) !== look.state) {
      process.states.set(number, look.state);
      this.states.add(look.state);
      this.milestones.push(number);
    }
  }

  /**
   * @param {Step} step
   * @param {number} number
   */
  #addValues(step, number) {
    const { values } = this.processes[step.process];
    for (const { variable, value } of step.changes) {
      const history = values.get(variable) ?? new History('');
      history.set(number, value);
      values.set(variable, history);
      // One that is never set, like the leader where none is elected, is not worth a column.
      if (number === 0 && value === 'none' && !this.variables.has(variable)) continue;
      const widest = Math.max(value.length, this.variables.get(variable)?.widest ?? 0);
      this.variables.set(variable, { widest, varies: number > 0 });
    }
  }
}
