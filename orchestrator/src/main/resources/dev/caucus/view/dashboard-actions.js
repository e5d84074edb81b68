/** @import { Choice, Result } from './dashboard-types.js'; */
import { byId, element, typedById } from './dom.js';

const COMMANDS_KEPT = 20;

/**
 * Has the server run a command, and logs it with what it printed.
 * @param {string} name a fault or an algorithm
 * @param {string[]} targets
 * @param {Record<string, string>} options
 */
export async function perform(name, targets, options = {}) {
  const log = byId('commands');
  const asked = [name, ...targets].join(' ');
  const entry = element('li', { className: 'notice' }, element('code', {}, `${asked}…`));
  log.prepend(entry);
  log.children[COMMANDS_KEPT]?.remove();
  log.scrollTop = 0;
  const { command, ok, output, trace } = await send({ name, targets, options }).catch(
    (/** @type {Error} */ error) =>
      /** @type {Result} */ ({ command: asked, ok: false, output: error.message }),
  );
  const link = trace
    ? element('a', { href: `trace/${trace}`, target: '_blank' }, 'Watch the trace')
    : '';
  entry.replaceChildren(
    element('code', {}, ok ? command : `✕ ${command}`),
    link,
    element('pre', {}, output),
  );
  entry.classList.toggle('bad', !ok);
}

/**
 * @param {object} action
 * @returns {Promise<Result>}
 */
async function send(action) {
  const reply = await fetch('action', { method: 'POST', body: JSON.stringify(action) });
  if (!reply.ok) throw new Error(await reply.text());
  return reply.json();
}

/**
 * Fills the form that starts an algorithm.
 * @param {Choice[]} choices
 */
export function bindLauncher(choices) {
  const form = typedById('launcher', HTMLFormElement);
  const menu = typedById('algorithm', HTMLSelectElement);
  const start = typedById('start', HTMLButtonElement);
  menu.append(...choices.map(({ name }) => element('option', {}, name)));
  menu.addEventListener('change', () => showOptions(choices[menu.selectedIndex]));
  showOptions(choices[0]);
  form.addEventListener('submit', async (event) => {
    event.preventDefault();
    const typed = [...new FormData(form)].map(([name, value]) => [name, String(value).trim()]);
    start.disabled = true;
    await perform(menu.value, [], Object.fromEntries(typed.filter(([, value]) => value)));
    start.disabled = false;
  });
}

/** @param {Choice} choice */
function showOptions({ summary, options }) {
  const fields = options.map(({ name, description, defaultText }) => {
    const input = element('input', { type: 'text', name, placeholder: defaultText });
    return element('label', { title: description }, name, input);
  });
  byId('options').replaceChildren(...fields);
  byId('summary').textContent = summary;
}
