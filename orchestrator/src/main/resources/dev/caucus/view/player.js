/** In steps per second. */
export const SPEEDS = [0.5, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 5000];
const SINGLE_STEP_SPEED = 3;
const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');

/** Where in the run the viewer is. Between two steps the position is a fraction. */
export class Player {
  position = 0;
  playing = false;
  /** Where it is heading; the position itself when it stands still. */
  #target = 0;
  #frame = 0;
  #changed;

  /**
   * @param {number} length
   * @param {() => void} changed
   */
  constructor(length, changed) {
    this.length = length;
    this.#changed = changed;
    // A short run is for reading along, and a long one plays in about three minutes.
    this.speed = SPEEDS.find((speed) => speed >= Math.max(1, length / 200)) ?? 5000;
  }

  /** @param {number} step */
  seek(step) {
    this.playing = false;
    this.position = this.#target = this.#clamp(step);
    cancelAnimationFrame(this.#frame);
    this.#changed();
  }

  /** @param {1 | -1} direction */
  step(direction) {
    const from = this.playing ? Math.floor(this.position) : this.#target;
    // A step that is still under way is finished at once, so fast presses never queue up.
    this.seek(reducedMotion.matches ? from + direction : from);
    this.#moveTo(this.#clamp(from + direction));
  }

  toggle() {
    if (this.playing) {
      this.seek(Math.floor(this.position));
      return;
    }
    if (this.position === this.length) this.position = 0;
    this.playing = true;
    this.#moveTo(this.length);
  }

  /** @param {number} speed */
  setSpeed(speed) {
    this.speed = speed;
    this.#changed();
  }

  /** @param {number} step */
  #clamp(step) {
    return Math.max(0, Math.min(this.length, step));
  }

  /** @param {number} target */
  #moveTo(target) {
    this.#target = target;
    let before = performance.now();
    const advance = () => {
      const now = performance.now();
      // A tab that was hidden goes on from where it was.
      const seconds = Math.min(0.25, (now - before) / 1000);
      const reach = seconds * (this.playing ? this.speed : SINGLE_STEP_SPEED);
      const left = target - this.position;
      before = now;
      if (Math.abs(left) <= reach) {
        this.seek(target);
        return;
      }
      this.position += Math.sign(left) * reach;
      this.#changed();
      this.#frame = requestAnimationFrame(advance);
    };
    cancelAnimationFrame(this.#frame);
    advance();
  }
}
