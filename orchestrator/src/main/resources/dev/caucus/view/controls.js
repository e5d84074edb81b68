/** @import { Player } from './player.js'; */
import { byId, element, formatNumber, typedById } from './dom.js';
import { SPEEDS } from './player.js';
import { toggleTheme } from './theme.js';

const scrubber = typedById('scrubber', HTMLInputElement);
const speedMenu = typedById('speed', HTMLSelectElement);
const help = typedById('keys', HTMLDialogElement);

/**
 * Gives the buttons and the keys their actions.
 * @param {Player} player
 * @param {number[]} milestones
 * @param {(factor: number) => void} widenDiagram
 */
export function bindControls(player, milestones, widenDiagram) {
  const step = () => Math.floor(player.position);
  /** @param {number} notches */
  const changeSpeed = (notches) =>
    player.setSpeed(SPEEDS[SPEEDS.indexOf(player.speed) + notches] ?? player.speed);
  /** @type {[button: string, keys: string[], action: () => void][]} */
  const bindings = [
    ['play', [' '], () => player.toggle()],
    ['forward', ['ArrowRight', 'PageDown'], () => player.step(1)],
    ['back', ['ArrowLeft', 'PageUp'], () => player.step(-1)],
    ['first', ['Home'], () => player.seek(0)],
    ['last', ['End'], () => player.seek(player.length)],
    [
      'skip',
      ['Shift+ArrowRight'],
      () => player.seek(milestones.find((at) => at > step()) ?? player.length),
    ],
    ['', ['Shift+ArrowLeft'], () => player.seek(milestones.findLast((at) => at < step()) ?? 0)],
    ['', ['ArrowUp'], () => changeSpeed(1)],
    ['', ['ArrowDown'], () => changeSpeed(-1)],
    ['', ['+', '='], () => widenDiagram(1 / 1.5)],
    ['', ['-'], () => widenDiagram(1.5)],
    ['', ['v', 'V'], () => byId('variables-panel').toggleAttribute('hidden')],
    ['', ['t', 'T'], toggleTheme],
    ['help', ['?'], () => help.showModal()],
  ];
  for (const [button, , action] of bindings) {
    if (button) byId(button).addEventListener('click', action);
  }
  bindKeys(new Map(bindings.flatMap(([, keys, action]) => keys.map((key) => [key, action]))));

  scrubber.max = String(player.length);
  scrubber.addEventListener('input', () => player.seek(scrubber.valueAsNumber));
  const options = SPEEDS.map((speed) =>
    element('option', { value: String(speed) }, `${formatNumber(speed)} per second`),
  );
  speedMenu.append(...options);
  speedMenu.addEventListener('change', () => player.setSpeed(Number(speedMenu.value)));
}

/** @param {Map<string, () => void>} actions */
function bindKeys(actions) {
  document.addEventListener('keydown', (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || help.open) return;
    const action = (event.shiftKey && actions.get(`Shift+${event.key}`)) || actions.get(event.key);
    if (action) {
      // Otherwise the control that was last clicked would act on the key too.
      event.preventDefault();
      action();
    }
  });
}

/** @param {Player} player */
export function showControls(player) {
  const step = Math.floor(player.position);
  scrubber.valueAsNumber = step;
  speedMenu.value = String(player.speed);
  byId('play').textContent = player.playing ? 'Pause' : 'Play';
  byId('position').textContent = `step ${formatNumber(step)} of ${formatNumber(player.length)}`;
}
