// Benchmarks of the built renderer in Chromium, served by the browser fallback's server.
import { fileURLToPath } from 'node:url';
import { chromium, type Browser, type Page } from '@playwright/test';
import { findChromium } from '../cli/app/executables';
import { getServerUrl, createHandover, getServerPort, startServer } from '../cli/app/server';
import { computeMedian } from '../shared/collections/arrays';
import { printRuleBase } from '../shared/language/print';
import { groupDigits } from '../shared/text/words';
import { createBenchDirectory, measureMedianMs, type Measurement } from './measure';
import { dragSlider, measureNextKeystroke, measureTimeToInteractive } from './window-probes';
import { generateRuleBase } from './workloads';

const RENDERER_DIRECTORY = fileURLToPath(new URL('../out/renderer', import.meta.url));
const KEYSTROKE_COUNT = 11;
const KEYSTROKE_DELAY_MS = 250;
const SIZES = [
  { ruleCount: 500, maxLatencyMs: 100 },
  { ruleCount: 10_000, maxLatencyMs: 1000 },
];

/** Each view, with text that appears only after its computation has finished. */
const VIEWS = [
  { view: 'Table', readyText: 'T1' },
  { view: 'Map', readyText: 'Of this map' },
  { view: 'Audit', readyText: 'Findings' },
];

/** Runs `task` on a page in a new browser context, so that nothing is cached. */
async function withUncachedPage<Result>(
  browser: Browser,
  url: string,
  task: (page: Page, startUpMs: number) => Promise<Result>,
): Promise<Result> {
  await using page = await browser.newPage({ viewport: { width: 1400, height: 900 } });
  // tsx wraps functions in calls to its `__name` helper, which must exist in the page that evaluates them.
  await page.addInitScript('globalThis.__name = (named) => named');
  await page.goto(url, { waitUntil: 'commit' });
  return await task(page, await page.evaluate(measureTimeToInteractive));
}

/**
 * Types digits and returns each one's latency. The text ends in a rule's weight, so every digit changes the
 * rule base.
 */
async function typeDigits(page: Page): Promise<{ settledMs: number; firstFrameMs: number }[]> {
  await page.locator('.monaco-editor .view-lines').click();
  await page.keyboard.press(process.platform === 'darwin' ? 'Meta+ArrowDown' : 'Control+End');
  const times = [];
  for (let key = 0; key < KEYSTROKE_COUNT; key++) {
    await page.waitForTimeout(KEYSTROKE_DELAY_MS);
    const probe = await page.evaluateHandle(measureNextKeystroke);
    await page.keyboard.press('7');
    times.push(await probe.evaluate(({ done }) => done));
  }
  return times;
}

async function measureViewOpening(page: Page, size: string): Promise<Measurement[]> {
  const measurements: Measurement[] = [];
  for (const { view, readyText } of VIEWS) {
    const value = await measureMedianMs(async () => {
      await page.getByRole('tab', { name: view, exact: true }).click();
      await page
        .locator('[role="tabpanel"]')
        .getByText(readyText, { exact: true })
        .filter({ visible: true })
        .first()
        .waitFor();
    }, 1);
    measurements.push({ name: `First opening of ${view}, ${size}`, value, unit: 'ms' });
  }
  return measurements;
}

async function measureSize(
  page: Page,
  startUpMs: number,
  { ruleCount, maxLatencyMs }: (typeof SIZES)[number],
): Promise<Measurement[]> {
  const size = `8 inputs, ${groupDigits(ruleCount)} rules`;
  const times = await typeDigits(page);
  await page.waitForTimeout(KEYSTROKE_DELAY_MS);
  const { framesPerSecond, updatesPerSecond } = await page.evaluate(dragSlider);
  return [
    { name: `Start-up on a file, ${size}`, value: startUpMs, unit: 'ms' },
    {
      name: `Keystroke to errors, weights and conclusion, ${size}`,
      value: computeMedian(times.map(({ settledMs }) => settledMs)),
      unit: 'ms',
      target: { maxValue: maxLatencyMs },
    },
    {
      name: `Keystroke to its own frame, ${size}`,
      value: computeMedian(times.map(({ firstFrameMs }) => firstFrameMs)),
      unit: 'ms',
    },
    {
      name: `Dragged slider, frames, ${size}`,
      value: framesPerSecond,
      unit: 'a second',
      target: { minValue: 55 },
    },
    {
      name: `Dragged slider, fresh conclusions and charts, ${size}`,
      value: updatesPerSecond,
      unit: 'a second',
    },
    ...(await measureViewOpening(page, size)),
  ];
}

export default async function measureWindow(): Promise<Measurement[]> {
  using tempDirectory = createBenchDirectory();
  const directory = tempDirectory.path;
  await using server = await startServer(RENDERER_DIRECTORY, directory, 0);
  if (!server) throw new Error('startServer could not listen on an ephemeral port.');
  const url = getServerUrl(getServerPort(server));
  await using browser = await chromium.launch({ executablePath: findChromium() });
  const startUpTimes: number[] = [];
  while (startUpTimes.length < 3)
    startUpTimes.push(await withUncachedPage(browser, url, async (_, startUpMs) => startUpMs));
  const measurements: Measurement[] = [
    {
      name: 'Start-up to an editor and a charted conclusion',
      value: computeMedian(startUpTimes),
      unit: 'ms',
      target: { maxValue: 1500 },
    },
  ];
  for (const size of SIZES) {
    const text = `${printRuleBase(generateRuleBase({ inputCount: 8, ruleCount: size.ruleCount })).trimEnd()} with 0.9`;
    const fragment = await createHandover(directory, 'workload.frb', new TextEncoder().encode(text));
    measurements.push(
      ...(await withUncachedPage(browser, url + fragment, (page, startUpMs) =>
        measureSize(page, startUpMs, size),
      )),
    );
  }
  return measurements;
}
