/** @import { Page } from 'playwright-core'; */
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { after, before } from 'node:test';
import { promisify } from 'node:util';
import { chromium } from 'playwright-core';

const BUILD = join(import.meta.dirname, '../../orchestrator/target');
export const LAUNCHER = join(BUILD, 'caucus/bin/caucus');
assert(existsSync(LAUNCHER), 'The browser tests need the product; run `mvn package` first.');

export const folder = mkdtempSync(join(tmpdir(), 'caucus-viewer-'));
process.on('exit', () => rmSync(folder, { recursive: true }));

export const environment = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !name.startsWith('CAUCUS_')),
  ),
  CAUCUS_HOME: join(folder, 'home'),
  CAUCUS_CACHE: join(BUILD, 'cache'),
  // These JVMs end before the optimizing compiler would pay.
  CAUCUS_JAVA_OPTS: '-XX:TieredStopAtLevel=1',
};

/**
 * Runs a command in the tests' own folder and home. It must succeed.
 * @param {string} line words with spaces between them
 */
export async function caucus(line) {
  const { stdout } = await promisify(execFile)(LAUNCHER, line.split(' '), {
    cwd: folder,
    env: environment,
  });
  return stdout;
}

function findChromium() {
  const candidates = (process.env.PATH ?? '').split(delimiter).map((dir) => join(dir, 'chromium'));
  const found = process.env.CHROMIUM ?? candidates.find(existsSync);
  assert(found, 'There is no chromium on PATH; install it, or set CHROMIUM to its path.');
  return found;
}

/** @type {import('playwright-core').Browser} */
let browser;
before(async () => {
  browser = await chromium.launch({
    executablePath: findChromium(),
    args: ['--disable-gpu', '--disable-quic'],
  });
});
after(() => browser.close());

/**
 * Opens a page for one test, which fails if the page reports an error or loads from elsewhere.
 * @param {import('node:test').TestContext} test
 * @param {string} url
 * @param {import('playwright-core').BrowserContextOptions} options
 */
export async function open(test, url, options = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 720 }, ...options });
  context.setDefaultTimeout(60_000);
  /** @type {string[]} */
  const problems = [];
  context.on('weberror', (error) => problems.push(error.error().message));
  context.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
  context.on('request', (request) => {
    const isOwn = request.url().startsWith(url.split('#')[0]) || request.url().startsWith('data:');
    if (!isOwn) problems.push(`The page asked for ${request.url()}.`);
  });
  test.after(async () => {
    await context.close();
    assert.deepEqual(problems, []);
  });
  const page = await context.newPage();
  await page.goto(url);
  return page;
}

/**
 * The text of each cell of a table's body, row by row.
 * @param {Page} page
 * @param {string} id
 */
export function tableOf(page, id) {
  return page
    .locator(`#${id} tbody tr`)
    .evaluateAll((rows) => rows.map((row) => [...row.children].map((cell) => cell.textContent)));
}
