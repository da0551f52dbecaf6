import { readFileSync } from 'node:fs';
import { getPlottedPoints } from './support/chart-data';
import type { DesktopApp } from './support/desktop-app';
import { HTML_PAYLOAD, SMALL_VIEWPORT, TALL_VIEWPORT } from './support/constants';
import { expect, test } from './support/fixture';
import { resolveProjectPath } from './support/paths';

const getExamplePath = (name: string) => resolveProjectPath(`examples/${name}`);
const WATERING_LOG_PATH = getExamplePath('watering-log.csv');
const LONG_TIMEOUT = { timeout: 30_000 };

async function openInLearnView(app: DesktopApp, path: string) {
  await app.showView('Learn');
  await app.openDataFile(path);
}

const getPanel = (app: DesktopApp, name: string | RegExp) => app.page.getByRole('region', { name });
const startLearning = (app: DesktopApp) =>
  app.page.getByRole('button', { name: 'Learn rules', exact: true }).click();

test('learns a classifier, relearns at a selected size, and opens the rules in the editor', async ({
  app,
}) => {
  const { page } = app;
  await openInLearnView(app, WATERING_LOG_PATH);
  const columnsPanel = getPanel(app, 'Columns');
  await expect(columnsPanel).toContainText('Left out: it only counts the rows');
  await expect(columnsPanel).toContainText('Left out: it holds dates');
  await page.getByRole('combobox', { name: 'Predict' }).selectOption('Leaves');
  await columnsPanel.getByRole('checkbox', { name: 'Water' }).uncheck();
  await page.getByLabel('Read Leaves as').selectOption('Ordered labels');
  await page.getByRole('button', { name: 'Swap Curled and Fresh' }).click();
  await app.saveScreenshots('learn-columns', SMALL_VIEWPORT);
  await app.expectAccessible('the preview');

  await startLearning(app);
  const holdoutPanel = getPanel(app, 'On held-out rows');
  await expect(holdoutPanel).toContainText('10-fold cross-validation on 240 rows', LONG_TIMEOUT);
  await expect(holdoutPanel).toContainText('against 51.7% for the commonest label alone');
  await expect(holdoutPanel.getByRole('rowheader')).toHaveText(['Fresh', 'Curled', 'Wilted']);
  expect(parseFloat(await holdoutPanel.locator('dd').first().innerText())).toBeGreaterThan(80);
  await expect(page.getByRole('button', { name: /At most 8 rules/ })).toBeVisible(LONG_TIMEOUT);
  await app.saveScreenshots('learn-labels', TALL_VIEWPORT);
  await app.expectAccessible('the results');

  await page.getByRole('button', { name: /At most 3 rules/ }).click();
  await expect(page.getByRole('heading', { name: '3 rules for Leaves' })).toBeVisible(LONG_TIMEOUT);
  await page.getByRole('button', { name: 'Open in the editor' }).click();
  await expect(page.getByText('The rules are in the editor.')).toBeVisible();
  await expect.poll(() => app.getText()).toContain('output Leaves ordered Fresh, Curled, Wilted');
  expect((await app.getText()).match(/because "Support when learned: \d+ of 240 rows/g)).toHaveLength(3);
});

test('learns a regression model from the first rows with a lag feature, and saves it', async ({
  app,
  tempDirectory,
}) => {
  const { page } = app;
  const csvRows = Array.from(
    { length: 120 },
    (_, step) => `${Math.sin(step).toFixed(3)},${(5 * Math.sin(step - 1)).toFixed(3)}`,
  );
  await openInLearnView(
    app,
    tempDirectory.writeFile('tank.csv', [`${HTML_PAYLOAD},Level`, ...csvRows].join('\n')),
  );
  await page.getByRole('button', { name: /^Settings/ }).click();
  await page.getByRole('spinbutton', { name: 'First rows to learn from' }).fill('90');
  await page.getByRole('button', { name: 'Add an earlier value' }).click();
  await page.getByRole('combobox', { name: 'Column' }).selectOption({ index: 0 });
  await app.saveScreenshots('learn-settings', SMALL_VIEWPORT);
  await app.expectAccessible('the settings');

  await startLearning(app);
  await expect(getPanel(app, 'On held-out rows')).toContainText('tested on 30 rows set aside', LONG_TIMEOUT);
  await expect(getPanel(app, 'The rules')).toContainText(`"${HTML_PAYLOAD} lag 1" is`);
  const { 'A row': points } = await getPlottedPoints(
    page.getByRole('img', { name: 'Concluded against true Level' }),
  );
  expect(points).toHaveLength(30);
  for (const { x, y } of points) expect(Math.abs(x - y)).toBeLessThan(0.3);
  await app.saveScreenshots('learn-numbers', SMALL_VIEWPORT);

  await app.queueDialogPaths(tempDirectory.getPath('tank.frb'));
  await page.getByRole('button', { name: 'Save a copy…' }).click();
  await expect(page.getByText('Saved tank.frb.')).toBeVisible();
  expect(readFileSync(tempDirectory.getPath('tank.frb'), 'utf8')).toContain('Level, learned from 89 rows');
});

test('scores the open rule base, and adds rules for its gaps in one undo step', async ({ launchApp }) => {
  const app = await launchApp(getExamplePath('irrigation.frb'));
  await openInLearnView(app, WATERING_LOG_PATH);
  const originalText = await app.getText();
  await app.page.getByRole('radio', { name: 'Test my rules' }).check();
  await expect(getPanel(app, 'Rule by rule').getByRole('row', { name: /soaked/ })).toContainText('%');
  const scorePanel = getPanel(app, 'Your rules for Water');
  const initialError = await scorePanel.getByRole('definition').first().textContent();
  await app.page.getByRole('button', { name: 'Learn rules for the gaps' }).click();
  await expect(getPanel(app, 'Rules for the gaps')).toContainText(/No rule fires for \d+ rows/, LONG_TIMEOUT);
  await expect(getPanel(app, 'Rules for the gaps')).toContainText('that your rules match only weakly');
  await app.saveScreenshots('learn-scores', TALL_VIEWPORT);
  await app.expectAccessible('the scores');

  await app.page.getByRole('button', { name: /^Add \d+ rules? to the text/ }).click();
  await expect.poll(() => app.getText()).toContain('priority -1');
  await expect(getPanel(app, 'Rule by rule')).toContainText('learned1');
  await expect(scorePanel).toContainText(`from ${initialError} to`);
  await app.clickMenuItem('Edit', 'Undo');
  await expect.poll(() => app.getText()).toBe(originalText);
  await expect(scorePanel).not.toContainText('Your edits');
});

test('reports a constant target column, and cancels a long-running job', async ({ app, tempDirectory }) => {
  const { page } = app;
  await openInLearnView(
    app,
    tempDirectory.writeFile('same.csv', 'Dose,Outcome\n1.5,well\n2.5,well\n4,well\n'),
  );
  await startLearning(app);
  await expect(page.getByRole('alert').filter({ hasText: 'Outcome is well in every row' })).toBeVisible();

  const rows = Array.from(
    { length: 20_000 },
    (_, rowIndex) =>
      `${Math.sin(rowIndex)},${Math.cos(rowIndex * 7)},${Math.sin(rowIndex) * Math.cos(rowIndex * 7)}`,
  );
  await openInLearnView(app, tempDirectory.writeFile('large.csv', ['A,B,Product', ...rows].join('\n')));
  await expect(page.getByText('20,000 rows')).toBeVisible();
  await startLearning(app);
  await expect(page.getByRole('progressbar', { name: 'Learning' })).toHaveAttribute(
    'aria-valuenow',
    /\d/,
    LONG_TIMEOUT,
  );
  await page.getByRole('button', { name: 'Cancel' }).click();
  await expect(page.getByRole('progressbar', { name: 'Learning' })).toBeHidden();
  await expect(getPanel(app, 'On held-out rows')).toBeHidden();
});
