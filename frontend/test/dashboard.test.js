/** @import { Page } from 'playwright-core'; */
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { caucus, environment, LAUNCHER, open, tableOf } from './support.js';

/**
 * Starts a command that runs until it is stopped.
 * @param {string[]} words
 */
function start(...words) {
  const child = spawn(LAUNCHER, words, { env: environment, stdio: ['ignore', 'pipe', 'inherit'] });
  const exit = once(child, 'exit');
  return {
    firstLine: once(createInterface(child.stdout), 'line'),
    async stop() {
      child.kill();
      await exit;
    },
  };
}

/**
 * @param {Page} page
 * @param {string} name
 */
function press(page, name) {
  return page.getByRole('button', { name, exact: true }).click();
}

/**
 * @param {Page} page
 * @param {string} name
 * @param {RegExp} state
 */
function awaitState(page, name, state) {
  const row = page.locator('#nodes tr', { has: page.getByLabel(name, { exact: true }) });
  return row.locator('td:nth-child(3)', { hasText: state }).waitFor();
}

/**
 * @param {Page} page
 * @param {string} names that the leader may have, as the inside of a character class
 */
async function awaitLeader(page, names) {
  const pattern = new RegExp(`^Node ([${names}]) leads \\(quorum-bully, term (\\d+)\\)$`);
  const heading = await page.locator('#leader', { hasText: pattern }).textContent();
  const [, name, term] = pattern.exec(heading ?? '') ?? [];
  return { name, term: Number(term) };
}

test('the dashboard', async (t) => {
  /** @type {ReturnType<typeof start>[]} */
  const running = [];
  try {
    await caucus('up --nodes 3 --lease 2s');
    running.push(start('view', '--json'));
    const { url } = JSON.parse((await running[0].firstLine)[0]);
    const page = await open(t, url);

    await t.test('starts an algorithm and opens its trace', async () => {
      await page.getByLabel('Algorithm').selectOption('probe-echo');
      await page.getByLabel('initiators').fill('2');
      await press(page, 'Start');
      const opened = page.context().waitForEvent('page');
      await page.getByRole('link', { name: 'Watch the trace' }).click();
      const trace = await opened;
      await trace.getByText(/^step 0 of/).waitFor();
      await press(trace, 'Step →');
      await trace.getByText('2 starts').waitFor();
      await press(trace, 'End');
      assert.equal(await trace.locator('#total').textContent(), '6');
      await trace.close();
    });

    await t.test('lists the holder of a lock, with its name as text', async () => {
      const holder = start('lock', '<b>job</b>', '--', 'sleep', '120');
      running.push(holder);
      await page.locator('#locks').getByText('holds').waitFor();
      assert.deepEqual((await tableOf(page, 'locks'))[0].slice(0, 4), [
        '<b>job</b>',
        '1',
        'holds',
        '0',
      ]);
      await holder.stop();
    });

    await t.test('crashes the leader and shows the new one', async () => {
      const old = await awaitLeader(page, '123');
      await press(page, `Crash ${old.name}`);
      await awaitState(page, old.name, /^crashed$/);
      const successor = await awaitLeader(page, `^${old.name}`);
      assert(successor.term > old.term);
      await page.locator('#events').getByText('suspicion', { exact: true }).first().waitFor();
      await press(page, `Restart ${old.name}`);
      await awaitState(page, old.name, /^(follower|leader)$/);
    });

    await t.test('partitions, heals, pauses and resumes', async () => {
      await page.getByLabel('1', { exact: true }).check();
      await press(page, 'Partition');
      await awaitState(page, '1', /cut from 2,3$/);
      await press(page, 'Heal');
      await awaitState(page, '1', /^(follower|leader)$/);
      await press(page, 'Pause 1');
      await awaitState(page, '1', /^paused$/);
      await press(page, 'Resume 1');
      await awaitState(page, '1', /^(follower|leader)$/);
      assert.deepEqual(await page.locator('#commands .bad').allTextContents(), []);
    });
    await page.close();
  } finally {
    await Promise.all(running.map((command) => command.stop()));
    await caucus('down --purge');
  }
});
