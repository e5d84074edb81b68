/** @import { Page } from 'playwright-core'; */
/** @import { TestContext } from 'node:test'; */
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { before, describe, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { caucus, folder, open, tableOf } from './support.js';

/**
 * @param {TestContext} t
 * @param {string} file
 * @param {import('playwright-core').BrowserContextOptions} options
 */
async function openTrace(t, file, options = { reducedMotion: 'reduce' }, fragment = '') {
  const page = await open(t, pathToFileURL(join(folder, `${file}.html`)) + fragment, options);
  await page.getByText(/^step [\d,]+ of/).waitFor();
  return page;
}

/**
 * @param {string} file
 * @param {object} header
 * @param {object[]} lines
 */
async function writeTrace(file, header, lines) {
  const first = { format: 'caucus-trace', version: 1, algorithm: 'mine', shape: 'ring', ...header };
  writeFileSync(
    join(folder, file),
    [first, ...lines].map((line) => `${JSON.stringify(line)}\n`).join(''),
  );
  await caucus(`view ${file}`);
}

/** @param {Page} page */
async function stepShown(page) {
  return Number(await page.locator('#scrubber').inputValue());
}

/**
 * @param {Page} page
 * @param {string} id
 */
function pictureOf(page, id) {
  return page.locator(`#${id} canvas`).evaluate(async (/** @type {HTMLCanvasElement} */ canvas) => {
    await new Promise(requestAnimationFrame);
    return canvas.toDataURL();
  });
}

/**
 * What the page should show after each step, worked out from the trace file alone.
 * @param {string} file
 */
function replay(file) {
  const text = readFileSync(join(folder, file), 'utf8');
  const [header, ...lines] = text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  /** @type {Map<string, Record<string, unknown>>} */
  const nodes = new Map(header.nodes.map((/** @type {string} */ name) => [name, {}]));
  let total = 0;
  const frames = lines.slice(0, -1).map(({ kind, node, rule = '', changes, look, sent = [] }) => {
    nodes.set(node, { ...nodes.get(node), ...changes, ...look });
    total += sent.length;
    const rows = [...nodes].map(([name, { state, leader, highest }]) =>
      [name, state, leader, highest].map((value) => String(value ?? 'none')),
    );
    return { kind, shown: { node, rule, total, rows } };
  });
  return frames.filter(({ kind }) => kind !== 'init').map(({ shown }) => shown);
}

/** @param {Page} page */
async function shownBy(page) {
  const [headline, rule, total] = await page.evaluate(() =>
    ['headline', 'rule', 'total'].map((id) => document.getElementById(id)?.textContent ?? ''),
  );
  const columns = await page.locator('#variables thead th').allTextContents();
  const wanted = ['process', 'shown as', 'leader', 'highest'].map((name) => columns.indexOf(name));
  const rows = (await tableOf(page, 'variables')).map((row) => wanted.map((column) => row[column]));
  return { node: headline.split(' ')[0], rule, total: Number(total), rows };
}

describe('the page of an election', () => {
  before(async () => {
    await caucus('simulate chang-roberts --topology ring:3,1,4,2 --trace ring');
    await caucus('view ring --output ring.html');
  });

  test('agrees with its trace at every step, forward and back', async (t) => {
    const page = await openTrace(t, 'ring');
    const frames = replay('ring');
    assert(frames.length > 10);
    for (const frame of frames) {
      await page.keyboard.press('ArrowRight');
      assert.deepEqual(await shownBy(page), frame);
    }
    assert.equal(await page.locator('#verdict').textContent(), 'The run has ended, and 4 leads.');
    assert.match(
      (await page.locator('#bound').textContent()) ?? '',
      /^bound: .+ = 14, for k = 4 initiators$/,
    );
    for (const frame of frames.slice(0, -1).reverse()) {
      await page.keyboard.press('ArrowLeft');
      assert.deepEqual(await shownBy(page), frame);
    }
  });

  test('draws each step the same way however it is reached, and follows the theme', async (t) => {
    const page = await openTrace(t, 'ring', undefined, '#step=6');
    const pictures = () => Promise.all([pictureOf(page, 'network'), pictureOf(page, 'spacetime')]);
    /** @type {(a: string[], b: string[]) => boolean[]} */
    const alike = (a, b) => a.map((picture, i) => picture === b[i]);
    const sixth = await pictures();
    await page.getByRole('button', { name: 'Step →' }).click();
    assert.deepEqual(alike(await pictures(), sixth), [false, false]);
    await page.locator('#scrubber').fill('6');
    assert.deepEqual(alike(await pictures(), sixth), [true, true]);
    await page.keyboard.press('t');
    assert.deepEqual(alike(await pictures(), sixth), [false, false]);
  });

  test('its timetable finds the messages that a search of all would', async (t) => {
    const page = await openTrace(t, 'ring');
    const [found, wanted] = await page.evaluate(async (module) => {
      const { Timetable, remoteness } = await import(module);
      const random = d3.randomInt.source(d3.randomLcg(1))(1, 80);
      const flights = d3.range(300).map((sentAt) => ({ sentAt, endsAt: sentAt + random() }));
      const timetable = new Timetable(flights);
      const cases = d3.cross([0, 7, 150, 299, 390], [5, 500], (step, most) => {
        const [from, to] = [step - 9.5, step + 4];
        const all = flights.filter(({ sentAt, endsAt }) => sentAt <= to && endsAt > from);
        const gaps = (/** @type {object[]} */ some) => some.map((one) => remoteness(one, step));
        return [
          [timetable.count(from, to), gaps(timetable.nearest(from, to, most, step))],
          [all.length, d3.sort(gaps(all)).slice(0, most)],
        ];
      });
      return d3.transpose(cases);
    }, 'timetable.js');
    assert.deepEqual(found, wanted);
  });

  test('plays to the end, and seeks by key and by a click on the diagram', async (t) => {
    const page = await openTrace(t, 'ring', {});
    await page.getByLabel('Speed').selectOption('50');
    await page.getByRole('button', { name: 'Play' }).click();
    await page.locator('#verdict').waitFor();
    const last = await stepShown(page);
    await page.locator('#spacetime').click();
    assert(Math.abs((await stepShown(page)) - last / 2) <= 1);
    await page.keyboard.press('Home');
    assert.equal(await stepShown(page), 0);
  });
});

test('a counter-example is marked, and hostile names stay text', async (t) => {
  const name = '</script><img src=x onerror="document.title=1">';
  const look = { state: name, tokens: 1, parent: 'b' };
  await writeTrace(
    'hostile',
    { algorithm: name, origin: name, nodes: [name, 'b'], settings: { [name]: name } },
    [
      { kind: 'init', node: 'b', look: { state: '__proto__' } },
      {
        kind: 'start',
        node: name,
        rule: name,
        look,
        changes: { [name]: name },
        sent: [{ id: 1, to: 'b', type: name, fields: { name }, counted: true }],
        notes: [{ type: name }],
      },
      { kind: 'end', ok: false, violated: 'one-leader', problem: name },
    ],
  );
  const page = await openTrace(t, 'hostile');
  assert.match((await page.locator('#notices').textContent()) ?? '', /Counter-example.*one-leader/);
  await page.getByRole('button', { name: 'Go to step 1' }).click();
  assert.equal(
    await page.locator('#verdict.bad').textContent(),
    `The property one-leader is violated. ${name}`,
  );
  assert.deepEqual(await tableOf(page, 'variables'), [
    [name, name, name],
    ['b', '__proto__', ''],
  ]);
  assert.equal(await page.locator('#rule').textContent(), name);
  assert.equal(await page.title(), `${name} · Caucus`);
  assert.equal(await page.locator('img').count(), 0);
});

test('200 nodes and 100,000 steps open, and the page says what it leaves out', async (t) => {
  const nodes = Array.from({ length: 200 }, (_, i) => `n${i}`);
  const inFlight = 2000;
  const steps = Array.from({ length: 100_000 }, (_, i) => ({
    ...(i < inFlight ? { kind: 'start' } : { kind: 'receive', message: i - inFlight + 1 }),
    node: nodes[(i + Math.floor(i / inFlight)) % 200],
    changes: { seen: i + 1 },
    sent: [
      {
        id: i + 1,
        to: nodes[(i + Math.floor(i / inFlight) + 1) % 200],
        type: 'PASS',
        counted: true,
      },
    ],
  }));
  await writeTrace('large', { nodes }, steps);
  const page = await openTrace(t, 'large', undefined, '#step=77777');
  assert.equal(await page.locator('#total').textContent(), '77,777');
  assert.equal((await tableOf(page, 'variables'))[0].at(-1), '77777');
  await page.locator('#network canvas[title*="500 of 2,000 messages"]').waitFor();
  await page.getByText('it was cut short').waitFor();
});

test('a sweep becomes a chart with a line for each algorithm', async (t) => {
  await caucus(
    'simulate chang-roberts,franklin --topology shuffled-ring --sizes 8,16,32 --runs 2 --csv sweep.csv',
  );
  await caucus('view sweep.csv');
  const page = await open(t, pathToFileURL(join(folder, 'sweep.csv.html')).href);
  await page.locator('#chart .series', { hasText: 'franklin' }).waitFor();
  assert.equal(await page.locator('#chart .series').count(), 2);
  assert.equal(await page.locator('#chart .mark').count(), 6);
  const rows = readFileSync(join(folder, 'sweep.csv'), 'utf8').trim().split('\n').slice(1);
  assert.deepEqual(
    (await tableOf(page, 'figures')).map((row) => `${row[0]} ${row[2]} ${Number(row[5])}`).sort(),
    rows
      .map((row) => row.split(','))
      .map((row) => `${row[0]} ${row[2]} ${Number(row[6])}`)
      .sort(),
  );
  await page.getByLabel('Bounds').uncheck();
  assert.equal(await page.locator('#chart .bound').count(), 0);
});
