import type { Page } from '@playwright/test';
import { getPlottedPoints } from './support/chart-data';
import { expect, test } from './support/fixture';
import { FAN_RULE_BASE, KILN_RULE_BASE } from './support/sample-rule-bases';

const getConclusion = (page: Page) => page.getByRole('region', { name: 'Conclusion' });
const getChart = (page: Page, name: string) => page.getByRole('img', { name: `Chart of ${name}` });
const getValueField = (page: Page, name: string) => page.getByRole('textbox', { name: `Value of ${name}` });

async function enterValue(page: Page, name: string, value: string) {
  await getValueField(page, name).fill(value);
  await getValueField(page, name).press('Enter');
}

/**
 * Returns the x coordinates of series `seriesLabel` in chart `name`, rounded to 3 decimals, or undefined if
 * it is not plotted.
 */
async function getSeriesXValues(page: Page, name: string, seriesLabel: string) {
  return (await getPlottedPoints(getChart(page, name)))[seriesLabel]?.map(({ x }) => Number(x.toFixed(3)));
}

test('editing a rule or an input updates the conclusion, its charts and its calculation steps', async ({
  app,
}) => {
  const { page } = app;
  await expect(getConclusion(page), 'the default example is evaluated on first launch').toContainText(
    'Interpolated',
  );

  await app.setText(FAN_RULE_BASE.replace('if Heat is Hot then Fan is Fast\n', ''));
  await expect(getValueField(page, 'Heat')).toHaveValue('20');
  await expect(getConclusion(page)).toContainText('Undecided');
  await app.typeAtEnd('rule hot: if Heat is Hot then Fan is Fast ');
  await expect(getConclusion(page)).toContainText(/Fan\s*50\s*likely .*Interpolated/);

  // 12.5 is a quarter of the way between the cores at 5 and 35, so the normalised weights are 3/4 and 1/4, and
  // the value is 10 × 3/4 + 90 × 1/4.
  await enterValue(page, 'Heat', '12.5');
  await expect(getConclusion(page)).toContainText(/Fan\s*30\s*likely .*Interpolated/);
  await expect(getConclusion(page)).toContainText('line 7 (75%) and hot (25%)');
  expect(await getSeriesXValues(page, 'Heat', 'Observation')).toEqual([12.5, 12.5]);
  expect(await getSeriesXValues(page, 'Heat', 'Intermediate rule')).toEqual([7.5, 12.5, 17.5]);
  expect(await getSeriesXValues(page, 'Heat', 'hot: Hot')).toEqual([30, 35, 40]);
  expect(await getSeriesXValues(page, 'Fan', 'Intermediate rule')).toEqual([20, 30, 40]);
  expect(await getSeriesXValues(page, 'Fan', 'Conclusion')).toEqual([30, 30]);

  const [, low, high] = /likely (\S+) to ([\d.]+)/.exec(await getConclusion(page).innerText());
  expect(await getSeriesXValues(page, 'Fan', 'Likely range')).toEqual(
    [low, low, high, high].map((bound) => expect.closeTo(Number(bound), 1)),
  );

  await page.getByRole('radio', { name: 'Closest rules' }).click();
  await expect.poll(() => getSeriesXValues(page, 'Fan', 'Intermediate rule')).toBeUndefined();
  await page.getByRole('radio', { name: 'Scale and move' }).click();

  // The observation is 2/5 as wide as the intermediate condition, and so the conclusion is 8 wide.
  await enterValue(page, 'Heat', '20 ± 2');
  await expect.poll(() => getSeriesXValues(page, 'Fan', 'Concluded set')).toEqual([46, 50, 54]);
  await enterValue(page, 'Heat', 'Hott');
  await expect(page.getByRole('alert').filter({ hasText: 'Did you mean Hot?' })).toBeVisible();
  await page.getByRole('button', { name: 'Heat is unknown' }).click();
  await expect(getConclusion(page)).toContainText('Undecided');

  await enterValue(page, 'Heat', '12.5');
  await page.getByRole('radio', { name: 'Firmness' }).click();
  await expect(page.getByRole('region', { name: 'How firm is it?' })).toContainText('from 10 to 90');
  await expect(page.getByRole('region', { name: 'Unweighted' })).toContainText('30');
  await page.getByRole('radio', { name: 'What if' }).click();
  await expect(getChart(page, 'Fan as Heat changes')).toBeVisible();
  const series = await getPlottedPoints(getChart(page, 'Fan as Heat changes'));
  const getYAt25 = (label: string) => series[label].find(({ x }) => x === 25)?.y;
  expect(getYAt25('Conclusion')).toBeCloseTo(10 + (80 * 20) / 30, 3);
  expect(getYAt25('Lowest likely')).toBeLessThan(getYAt25('Conclusion'));
  expect(getYAt25('Highest likely')).toBeGreaterThan(getYAt25('Conclusion'));
  await page.getByRole('radio', { name: 'Working' }).click();
  await expect(
    page.getByRole('cell', { name: '0.75', exact: true }).first(),
    'the distance to Hot',
  ).toBeVisible();

  await page.getByRole('button', { name: 'Keep as a case' }).click();
  await expect(page.getByRole('contentinfo')).toContainText('1 of 1 case passes');
  await page.getByRole('button', { name: 'Make this a rule' }).click();
  await expect(getConclusion(page)).toContainText(/Fan\s*30\s*Matched/);
  expect(await app.getText()).toMatch(/because ".*hot/);
});

test('a weak match shows its fired and interpolated parts, and can be made a rule', async ({ app }) => {
  const { page } = app;
  await app.setText(FAN_RULE_BASE);
  // Cold holds to 0.1, which is a fifth of `match`. Interpolation gives 10 + 80 × 4.5/30.
  await enterValue(page, 'Heat', '9.5');
  await expect(getConclusion(page)).toContainText(/Fan\s*19\.6\s*likely .*Interpolated/);
  await expect(page.getByRole('region', { name: 'The rules that fired' })).toContainText(
    /20% of the conclusion.*strength 0\.1/,
  );
  await expect(page.getByRole('region', { name: 'The closest rules' })).toContainText(
    /80% of the conclusion.*85%.*15%/,
  );
  await page.getByRole('radio', { name: 'Weak match' }).click();
  await expect(page.getByText('20% of the fired 10 and 80% of the interpolated 22 give 19.6.')).toBeVisible();
  expect(await getSeriesXValues(page, 'Fan', 'Fired value')).toEqual([10, 10]);
  expect(await getSeriesXValues(page, 'Fan', 'Interpolated value')).toEqual([22, 22]);
  expect(await getSeriesXValues(page, 'Fan', 'Conclusion')).toEqual([19.6, 19.6]);

  await page.getByRole('button', { name: 'Keep as a case' }).click();
  await expect(page.getByRole('contentinfo')).toContainText('1 of 1 case passes');
  await page.getByRole('button', { name: 'Make this a rule' }).click();
  await expect(getConclusion(page)).toContainText(/Fan\s*19\.[5-7]\s*Matched/);
  await expect(page.getByRole('contentinfo')).toContainText('1 of 1 case passes');
});

test('each output shows what else is plausible, and the shift moves its chart as its caption states', async ({
  app,
}) => {
  const { page } = app;
  await app.setText(KILN_RULE_BASE);
  const outputs = page.getByRole('group', { name: 'Outputs' }).getByRole('button');
  await expect(outputs).toHaveText([
    /^Drying.*likely \S+ to \S+ h/,
    /^Risk.* to .* is plausible/,
    /^Schedule.* plausible too/,
  ]);

  await page.getByRole('radio', { name: 'Intermediate rule' }).click();
  await expect.poll(() => getSeriesXValues(page, 'Drying', 'Conclusion')).toBeUndefined();
  const shapeBefore = await getSeriesXValues(page, 'Drying', 'Intermediate rule');
  await page.getByRole('radio', { name: 'Shift' }).click();
  const [, from, to] = /from (\S+) h.* to (\S+) h\./
    .exec(await page.getByText('rules’ trend').last().innerText())
    .map(Number);
  await expect
    .poll(() => getSeriesXValues(page, 'Drying', 'Interpolated value'))
    .toEqual([expect.closeTo(to, 1), expect.closeTo(to, 1)]);
  expect(await getSeriesXValues(page, 'Drying', 'Intermediate rule')).toEqual(
    shapeBefore.map((x) => expect.closeTo(x + to - from, 0.5)),
  );

  await outputs.last().click();
  await expect(page.getByText('A share of the votes is not a probability.')).toBeVisible();
});

test("a TSK model shows each rule's contribution, and flags an outlier", async ({ app }) => {
  const { page } = app;
  await app.setText(`input X from -10 to 10
  Left = gaussian(-1, 1)
  Right = gaussian(1, 1)
output Y from 0 to 100
set cutoff = 0
set and = product
set outlier = -10
rule left: if X is Left then Y = 10 confidence gaussian(0, 1)
rule right: if X is Right then Y = 50 confidence gaussian(1, 1)
network Y from X bias 0
  node gain 1 bias 0 weights(1)
`);
  await enterValue(page, 'X', '0');

  // Both rules have firing strength e^−½. The network predicts 0, so the dynamic weights are 1 and e^−½.
  const getRowCells = (name: string) => page.getByRole('row', { name }).getByRole('cell');
  await expect(getRowCells('left')).toHaveText(['0.607', '1', '62%', '10', '6.2']);
  await expect(getRowCells('right')).toHaveText(['0.607', '0.607', '38%', '50', '18.9']);
  expect((await getPlottedPoints(getChart(page, 'Y'))).left[1]).toEqual({
    x: 10,
    y: expect.closeTo(0.6225, 4),
  });
  await expect(getConclusion(page)).not.toContainText('Outlier');
  await enterValue(page, 'X', '9');
  await expect(getConclusion(page)).toContainText('Outlier');
});
