import { getPlottedPoints } from './support/chart-data';
import type { DesktopApp } from './support/desktop-app';
import { SMALL_VIEWPORT, TALL_VIEWPORT } from './support/constants';
import { expect, test, type TempDirectory } from './support/fixture';

const LONG_TIMEOUT = { timeout: 60_000 };
const OUTLIER_LINE_NUMBER = 152;

/** Writes a CSV in which Flow is linear in Heat, except in the last row (the outlier). Returns its path. */
function writePlantCsv(tempDirectory: TempDirectory): string {
  const rows = Array.from({ length: 150 }, (_, step) => {
    const [heat, pressure] = [Math.sin(step), Math.sin(2.7 * step + 1)];
    const flow = 18 + 9 * heat + Math.sin(5.3 * step);
    const result = 50 + 20 * Math.sin(2 * heat) + 15 * pressure ** 2 + Math.sin(7.1 * step);
    return [300 + 40 * heat, 5 + 2 * pressure, flow, result].map((value) => value.toFixed(2)).join();
  });
  return tempDirectory.writeFile(
    'plant.csv',
    ['Heat,Pressure,<b>Flow</b>,Yield', ...rows, '262,5,90,31'].join('\n'),
  );
}

/** Learns from the plant CSV with `method`, and returns the outliers panel once it is visible. */
async function learnPlantModel(app: DesktopApp, tempDirectory: TempDirectory, method: string) {
  await app.showView('Learn');
  await app.openDataFile(writePlantCsv(tempDirectory));
  await app.page.getByRole('combobox', { name: 'Method' }).selectOption({ label: method });
  await app.page.getByRole('button', { name: 'Learn rules', exact: true }).click();
  const outliersPanel = app.page.getByRole('region', { name: 'Unusual rows' });
  await expect(outliersPanel).toBeVisible(LONG_TIMEOUT);
  return outliersPanel;
}

test('plots error against network count, and saves a dragged outlier threshold', async ({
  app,
  tempDirectory,
}) => {
  const { page } = app;
  const outliersPanel = await learnPlantModel(app, tempDirectory, 'Dynamic rule weights (DRW)');
  const networksPanel = page.getByRole('region', { name: 'What the networks add' });
  await expect(networksPanel).toContainText('held-out rows', LONG_TIMEOUT);
  await networksPanel.getByRole('button', { name: 'Cancel' }).click();
  await expect(networksPanel.getByRole('button', { name: 'Compare again' })).toBeVisible();
  const errorSeries = await getPlottedPoints(networksPanel.getByRole('img'));
  expect(errorSeries['Rules with networks'].map(({ x }) => x)).toEqual([0, 1, 2, 3, 5]);
  expect(errorSeries['Networks alone'].map(({ x }) => x)).toEqual([1, 2, 3, 5]);
  expect(errorSeries['Rules alone (t = 0)'][1].y).toBe(errorSeries['Rules with networks'][0].y);

  const getFlaggedCount = async () => (await getPlottedPoints(outliersPanel.getByRole('img'))).Flagged.length;
  const slider = outliersPanel.getByRole('slider', { name: 'Outlier threshold' });
  const initialFlaggedCount = await getFlaggedCount();
  await slider.hover();
  await page.mouse.down();
  const chartBox = (await outliersPanel.getByRole('img').boundingBox())!;
  await page.mouse.move(chartBox.x + 200, chartBox.y + chartBox.height / 16, { steps: 4 });
  await page.mouse.up();
  await expect.poll(getFlaggedCount).toBeGreaterThan(initialFlaggedCount);
  await expect(outliersPanel).toContainText(`${await getFlaggedCount()} of 151 rows`);
  await app.saveScreenshots('tsk-panels', TALL_VIEWPORT);
  await app.expectAccessible('the TSK panels');

  const threshold = await slider.getAttribute('aria-valuenow');
  await page.getByRole('button', { name: 'Open in the editor' }).click();
  await expect.poll(() => app.getText()).toContain(`set outlier Yield = ${threshold}\n`);
  expect(await app.getText()).toMatch(/^network Yield from Heat, Pressure, "<b>Flow<\/b>"/m);
});

test('moves the threshold by keyboard, and lists the flagged rows', async ({ app, tempDirectory }) => {
  const outliersPanel = await learnPlantModel(app, tempDirectory, 'Formulas (first-order TSK)');
  await expect(app.page.getByRole('region', { name: 'What the networks add' })).toHaveCount(0);
  const slider = outliersPanel.getByRole('slider', { name: 'Outlier threshold' });
  const learnedThreshold = (await slider.getAttribute('aria-valuenow'))!;

  await slider.press('Home');
  await expect(outliersPanel).toContainText('None of the 151 rows is flagged');
  await slider.press('End');
  await expect(outliersPanel).toContainText('151 of 151 rows (100%) are flagged');
  await expect(outliersPanel.getByRole('gridcell').first()).toHaveText(String(OUTLIER_LINE_NUMBER));
  await expect(outliersPanel.getByRole('columnheader', { name: 'Yield' })).toBeVisible();
  const maxThreshold = Number(await slider.getAttribute('aria-valuenow'));
  await slider.press('ArrowDown');
  expect(Number(await slider.getAttribute('aria-valuenow'))).toBeLessThan(maxThreshold);

  await outliersPanel.getByRole('button', { name: 'Reset' }).click();
  await expect(outliersPanel.getByRole('spinbutton', { name: 'Flag below' })).toHaveValue(learnedThreshold);
  await app.saveScreenshots('tsk-outliers', SMALL_VIEWPORT);
});
