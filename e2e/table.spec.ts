import type { Page } from '@playwright/test';
import { generateRuleBase } from '../bench/workloads';
import { printRuleBase } from '../shared/language/print';
import { expect, test } from './support/fixture';
import { FAN_RULE_BASE } from './support/sample-rule-bases';

const TWO_INPUT_RULE_BASE = `input Heat ordered Cold, Mild, Hot
input Room one of Empty, Full
output Fan one of Off, On
rule cold: if Heat is Cold then Fan is Off # saves power
rule full: if Room is Full then Fan is On
`;

const selectSubTab = (page: Page, name: string) => page.getByRole('radio', { name, exact: true }).click();
const getCells = (page: Page, rowIndex: number) =>
  page.getByRole('grid').getByRole('row').nth(rowIndex).getByRole('gridcell');

test('the grid edits rules, and the decision table and weights are derived from them', async ({ app }) => {
  const { page } = app;
  await app.setText(TWO_INPUT_RULE_BASE);
  await app.showView('Table');
  await expect(getCells(page, 1)).toHaveText(['cold', 'Cold', '·', 'Off', '']);

  await selectSubTab(page, 'Decision table');
  await expect(getCells(page, 2)).toHaveText(['2', 'cold', 'Cold', 'Full', 'Off', 'Conflict: full']);
  await expect(page.getByRole('grid').getByRole('row')).toHaveCount(1 + 5);

  // 2 of the 5 rows are Off, so the entropy is 0.9710 bits. The conditional entropy is 3/5 × 0.9183 given
  // Heat, and 4/5 × 0.8113 given Room.
  await selectSubTab(page, 'Weights');
  await expect(page.getByRole('row', { name: 'Heat' })).toContainText(/0\.4200\s*0\.5661/);
  await page.getByRole('button', { name: 'Room' }).click();
  await expect(page.getByText('Gain = 0.9710 − 0.6490 = 0.3219 bits')).toBeVisible();

  await selectSubTab(page, 'Rules');
  const selectCellOption = async (rowIndex: number, columnIndex: number, name: string) => {
    await getCells(page, rowIndex).nth(columnIndex).click();
    await page.getByRole('menuitemradio', { name }).click();
  };
  await selectCellOption(1, 2, 'Empty');
  await expect(getCells(page, 1).nth(2)).toHaveText('Empty');
  expect(await app.getText()).toContain('if Heat is Cold and Room is Empty then Fan is Off # saves power');
  await selectCellOption(2, 2, 'any');
  await expect(page.getByRole('region', { name: 'Notices' })).toContainText('at least one condition');

  await page.getByRole('button', { name: 'Add a rule' }).click();
  await page.getByRole('menuitem', { name: 'At least' }).click();
  await page.getByRole('menuitem', { name: 'at least Mild' }).click();
  await selectCellOption(3, 3, 'On');
  await expect(getCells(page, 4).first()).toHaveText('New rule');
  expect(await app.getText()).toContain('rule r3: if Heat is at least Mild then Fan is On');

  await page.keyboard.press('Home');
  for (const key of ['ArrowLeft', 'ArrowLeft', 'ArrowLeft', 'Enter']) await page.keyboard.press(key);
  await page.getByRole('menuitem', { name: 'Delete this rule' }).press('Enter');
  await expect(getCells(page, 1).first()).toHaveText('full');
});

test('the weights of a numeric output come from the gain averaged over cuts, unless the method is directed', async ({
  app,
}) => {
  const { page } = app;
  const text = `input Door one of Shut, Open
input Room one of Empty, Full
output Fan from 0 to 100
if Door is Shut and Room is Empty then Fan = 0
if Door is Shut and Room is Full then Fan = 10
if Door is Open then Fan = 100
`;
  await app.setText(text);
  await app.showView('Table');
  await selectSubTab(page, 'Weights');
  // The cuts have lengths 0.1 and 0.9. Each input gains 0.8113 − 0.5 bits at the first; only Door gains 1 at the second.
  await expect(page.getByRole('row', { name: 'Door' }).getByRole('cell')).toHaveText([
    '0.9311',
    '0.9677',
    '0.9677',
  ]);
  await expect(page.getByRole('row', { name: /^0 and 10 / }).getByRole('cell')).toHaveText([
    '0.8113',
    '0.5000',
    '0.3113',
    '0.1000',
    '0.0311',
  ]);
  await expect(page.getByText('Mean gain = 0.9311 bits. Weight = 0.9311 ÷ 0.9623')).toBeVisible();
  await expect(page.locator('.view-lines').first()).toContainText(/Open\s+weight\s0\.97/);
  await app.saveScreenshots('weights-by-cut');

  await app.typeAtEnd('set interpolation = directed ');
  await expect(
    page.getByText('Gain = 1.5000 − 0.5000 = 1.0000 bits. Weight = 1.0000 ÷ 1.5000'),
  ).toBeVisible();
});

test('dragging a term by pointer or keyboard edits the text in one undo step per drag', async ({ app }) => {
  const { page } = app;
  await app.setText(FAN_RULE_BASE);
  await app.showView('Table');
  await selectSubTab(page, 'Terms');
  const getHandle = (name: string) => page.getByRole('slider', { name, exact: true });
  const [startBox, endBox] = [
    (await getHandle('Heat Cold, start').boundingBox())!,
    (await getHandle('Heat Cold, end').boundingBox())!,
  ];

  await getHandle('Heat Cold, end').hover();
  await page.mouse.down();
  await page.mouse.move(2 * endBox.x - startBox.x + endBox.width / 2, endBox.y, { steps: 6 });
  await expect(getHandle('Heat Cold, end')).toHaveAttribute('aria-valuenow', '20');
  expect(await app.getText()).toBe(FAN_RULE_BASE);
  await page.mouse.up();
  await expect.poll(() => app.getText()).toContain('Cold = triangle(0, 5, 20)');

  await getHandle('Heat Hot').press('Shift+ArrowLeft');
  await getHandle('Heat Hot').press('ArrowLeft');
  await expect.poll(() => app.getText()).toContain('Hot = triangle(27.8, 32.8, 37.8)');
  for (let step = 0; step < 3; step++) await app.clickMenuItem('Edit', 'Undo');
  await expect.poll(() => app.getText()).toBe(FAN_RULE_BASE);
});

test('a decision table of 1e21 rows scrolls, and its weights are marked as sampled', async ({ app }) => {
  const { page } = app;
  const statusHistory = await page.getByRole('contentinfo').evaluateHandle((statusBar) => {
    const statusTexts: (string | null)[] = [];
    new MutationObserver(() => statusTexts.push(statusBar.textContent)).observe(statusBar, {
      childList: true,
      subtree: true,
    });
    return statusTexts;
  });
  await app.setText(printRuleBase(generateRuleBase({ inputCount: 30, ruleCount: 200, conditionCount: 3 })));
  await app.showView('Table');
  await selectSubTab(page, 'Decision table');
  const grid = page.getByRole('grid', { name: 'Decision table' });
  const rowsPerRule = 5n ** 27n;
  const getRowByNumber = (rowNumber: bigint) =>
    grid.getByRole('row').filter({ has: page.getByTitle(rowNumber.toLocaleString('en'), { exact: true }) });
  await expect(getRowByNumber(1n)).toContainText('r1');
  await expect(grid.getByRole('columnheader', { name: /^then / })).toBeInViewport({ ratio: 1 });

  await grid.press('End');
  await expect(getRowByNumber(200n * rowsPerRule)).toContainText('r200');
  await expect(getRowByNumber(200n * rowsPerRule)).toBeInViewport();
  await grid.evaluate(
    (element) => (element.scrollTop = 0.5025 * (element.scrollHeight - element.clientHeight)),
  );
  await expect(getCells(page, 1).nth(1)).toHaveText('r101');

  await page.getByRole('textbox', { name: 'Go to a row or rule' }).fill('r51');
  await page.keyboard.press('Enter');
  await expect(getCells(page, 1).locator('span').first()).toHaveAttribute(
    'title',
    (50n * rowsPerRule + 1n).toLocaleString('en'),
  );
  await grid.hover();
  await page.mouse.wheel(0, -56);
  await expect(getCells(page, 1).locator('span').first()).toHaveAttribute(
    'title',
    (50n * rowsPerRule - 1n).toLocaleString('en'),
  );
  await expect(getRowByNumber(50n * rowsPerRule)).toContainText('r50');

  await selectSubTab(page, 'Weights');
  await expect(page.getByRole('region', { name: 'How much each input tells' })).toContainText('Sampled');
  expect((await statusHistory.jsonValue()).join()).toMatch(/Weights pending.*Weights sampled/s);
});
