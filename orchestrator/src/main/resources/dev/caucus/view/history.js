/**
 * The values that something takes, step by step. Any step is found without replaying those before.
 * @template T
 */
export class History {
  /** @type {number[]} */
  #steps = [];
  /** @type {T[]} */
  #values = [];

  /** @param {T} initial */
  constructor(initial) {
    this.set(0, initial);
  }

  /**
   * @param {number} step no earlier than any before
   * @param {T} value
   */
  set(step, value) {
    this.#steps.push(step);
    this.#values.push(value);
  }

  /** @param {number} step */
  at(step) {
    return this.#values[d3.bisectRight(this.#steps, step) - 1];
  }

  /**
   * The stretches of one value each that cover the steps between two positions.
   * @param {number} from
   * @param {number} to
   */
  *stretches(from, to) {
    const steps = this.#steps;
    for (let i = d3.bisectRight(steps, from) - 1; i < steps.length && steps[i] <= to; i++) {
      yield { from: steps[i], to: Math.min(to, steps[i + 1] ?? to), value: this.#values[i] };
    }
  }
}
