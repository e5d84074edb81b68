/** @import { Point } from './types.js'; */
import { element } from './dom.js';
import { colour, onThemeChange } from './theme.js';

/**
 * @typedef {{colour: string, width?: number, dash?: number[], alpha?: number}} Pen
 * @typedef {{colour?: string, size?: number, bold?: boolean, align?: CanvasTextAlign,
 *   halo?: boolean, maxWidth?: number}} Lettering
 */

/** Sizes are in pixels for a 14-pixel font, and grow with the page's font. */
const BASE_FONT_PIXELS = 14;

/** A canvas that fills a box and stays sharp. Colours go by their names in common.css. */
export class Surface {
  width = 0;
  height = 0;
  scale = 1;

  /**
   * @param {HTMLElement} box
   * @param {() => void} redraw called when the size or the theme has changed
   */
  constructor(box, redraw) {
    this.canvas = box.appendChild(element('canvas', {}));
    this.context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext('2d'));
    onThemeChange(redraw);
    new ResizeObserver(() => {
      this.scale = parseFloat(getComputedStyle(box).fontSize) / BASE_FONT_PIXELS;
      this.width = box.clientWidth / this.scale;
      this.height = box.clientHeight / this.scale;
      this.canvas.width = box.clientWidth * devicePixelRatio;
      this.canvas.height = box.clientHeight * devicePixelRatio;
      redraw();
    }).observe(box);
  }

  clear() {
    this.context.reset();
    this.context.scale(this.scale * devicePixelRatio, this.scale * devicePixelRatio);
    this.context.textBaseline = 'middle';
    this.context.lineJoin = 'round';
  }

  /** @param {MouseEvent} event */
  pointer(event) {
    return { x: event.offsetX / this.scale, y: event.offsetY / this.scale };
  }

  /**
   * @param {Point[]} points
   * @param {Pen} pen
   */
  line(points, pen) {
    this.context.beginPath();
    for (const { x, y } of points) this.context.lineTo(x, y);
    this.stroke(pen);
  }

  /**
   * @param {Point[]} points at least two
   * @param {Pen} pen
   * @param {number} length of the head
   */
  arrow(points, pen, length) {
    const [before, tip] = points.slice(-2);
    const angle = Math.atan2(before.y - tip.y, before.x - tip.x);
    this.line([...points.slice(0, -1), towards(tip, angle, length / 2)], pen);
    this.context.beginPath();
    for (const { x, y } of [
      tip,
      towards(tip, angle - 0.4, length),
      towards(tip, angle + 0.4, length),
    ]) {
      this.context.lineTo(x, y);
    }
    this.fill(pen.colour, pen.alpha);
  }

  /**
   * @param {Point} at
   * @param {number} reach
   * @param {Pen} pen
   */
  cross({ x, y }, reach, pen) {
    for (const slant of [reach, -reach]) {
      this.line(
        [
          { x: x - reach, y: y - slant },
          { x: x + reach, y: y + slant },
        ],
        pen,
      );
    }
  }

  /**
   * @param {Point} at
   * @param {number} radius
   * @param {string} name of the colour
   */
  dot({ x, y }, radius, name, alpha = 1) {
    this.context.beginPath();
    this.context.arc(x, y, radius, 0, 2 * Math.PI);
    this.fill(name, alpha);
  }

  /** @param {Pen} pen */
  stroke(pen) {
    const context = this.context;
    context.globalAlpha = pen.alpha ?? 1;
    context.strokeStyle = colour(pen.colour);
    context.lineWidth = pen.width ?? 1;
    context.setLineDash(pen.dash ?? []);
    context.stroke();
  }

  /** @param {string} name of the colour */
  fill(name, alpha = 1) {
    this.context.globalAlpha = alpha;
    this.context.fillStyle = colour(name);
    this.context.fill();
  }

  /**
   * @param {string} text
   * @param {Point} at
   * @param {Lettering} lettering
   */
  text(text, { x, y }, lettering = {}) {
    const context = this.context;
    this.#useFont(lettering);
    context.globalAlpha = 1;
    context.textAlign = lettering.align ?? 'center';
    if (lettering.halo) {
      context.setLineDash([]);
      context.lineWidth = 4;
      context.strokeStyle = colour('panel');
      context.strokeText(text, x, y, lettering.maxWidth);
    }
    context.fillStyle = colour(lettering.colour ?? 'ink');
    context.fillText(text, x, y, lettering.maxWidth);
  }

  /**
   * @param {string} text
   * @param {Lettering} lettering
   */
  measure(text, lettering) {
    this.#useFont(lettering);
    return this.context.measureText(text).width;
  }

  /**
   * Admits to what the picture leaves out.
   * @param {string[]} sentences
   */
  footnote(sentences) {
    const text = sentences.join(' ');
    const at = { x: this.width - 6, y: this.height - 8 };
    this.text(text, at, { size: 12, align: 'right', halo: true, maxWidth: this.width - 12 });
    if (this.canvas.title !== text) this.canvas.title = text;
  }

  /** @param {Lettering} lettering */
  #useFont({ size = 13, bold = false }) {
    this.context.font = `${bold ? 700 : 400} ${Math.round(size)}px system-ui, sans-serif`;
  }
}

/**
 * @param {Point} from
 * @param {number} angle
 * @param {number} distance
 */
export function towards(from, angle, distance) {
  return { x: from.x + Math.cos(angle) * distance, y: from.y + Math.sin(angle) * distance };
}

/**
 * @param {Point} from
 * @param {Point} to
 * @param {number} share
 */
export function between(from, to, share) {
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

/**
 * @param {Point} a
 * @param {Point} b
 */
export function distance(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/**
 * @param {Point} from
 * @param {Point} to
 */
export function bearing(from, to) {
  return Math.atan2(to.y - from.y, to.x - from.x);
}
