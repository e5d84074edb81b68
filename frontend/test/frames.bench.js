// How smoothly large runs play: `npm run frames`. It prints figures, and judges nothing.

import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { caucus, folder, open } from './support.js';

const FRAMES = 100;
const RUNS = [
  'k-trees --topology random:200 --permits 3 --entries 16000',
  'bully --topology complete:200',
];

/**
 * Runs in the page.
 * @param {number} count
 */
async function frameMillis(count) {
  const times = [];
  while (times.length <= count) times.push(await new Promise(requestAnimationFrame));
  return d3.sort(d3.pairs(times, (before, after) => after - before));
}

for (const run of RUNS) {
  test(run, async (t) => {
    await caucus(`simulate ${run} --trace run`);
    await caucus('view run');
    const began = performance.now();
    const page = await open(t, pathToFileURL(join(folder, 'run.html')).href);
    await page.getByText(/^step 0 of/).waitFor();
    const opening = performance.now() - began;
    const steps = Number(await page.locator('#scrubber').getAttribute('max'));
    await page.locator('#scrubber').fill(String(Math.floor(steps / 4)));
    await page.keyboard.press(' ');
    // Processor time means something on a busy machine too.
    const session = await page.context().newCDPSession(page);
    await session.send('Performance.enable', { timeDomain: 'threadTicks' });
    const millis = await page.evaluate(frameMillis, FRAMES);
    const { metrics } = await session.send('Performance.getMetrics');
    const busySeconds = metrics.find(({ name }) => name === 'TaskDuration')?.value ?? NaN;
    const [median, slow] = [0.5, 0.95].map((share) => millis[FRAMES * share].toFixed(1));
    t.diagnostic(`${steps} steps, open in ${opening.toFixed(0)} ms`);
    t.diagnostic(`frames: median ${median} ms, 95th percentile ${slow} ms`);
    t.diagnostic(
      `the page's thread works ${((busySeconds * 1000) / FRAMES).toFixed(1)} ms a frame`,
    );
  });
}
