import { existsSync, readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { KILN } from '../shared/batch/testing/kiln';
import { readDataTable } from '../shared/data-files/read';
import { createXlsxBytes } from '../shared/data-files/write-xlsx';
import { expect, test } from './support/fixture';
import { FAN_RULE_BASE } from './support/sample-rule-bases';

const ALARM_RULE_BASE = `input Pulse from 40 to 160 unit "bpm"
  Calm = triangle(50, 70, 90)
  Racing = triangle(120, 140, 160)
output Risk ordered Low, High
rule calm: if Pulse is Calm then Risk is Low
rule racing: if Pulse is Racing then Risk is High
`;

const WARD_CSV = `Ward 4, night shift;;
Patient;puls;Risk
<img src=x onerror=alert(1)>;70,5;low
Zoë;140;HIGH
=cmd();95;High
Dan;fast;Low
`;

const getGrid = (page: Page) => page.getByRole('grid', { name: 'Rows and their conclusions' });
const getRows = (page: Page) => getGrid(page).getByRole('rowgroup').getByRole('row');
const getCells = (page: Page, rowIndex: number) => getRows(page).nth(rowIndex).getByRole('gridcell');
const getButton = (page: Page, name: string | RegExp) => page.getByRole('button', { name });

test('maps the columns of a Latin-1, semicolon-delimited CSV, then infers, scores and exports its rows', async ({
  launchApp,
  tempDirectory,
}) => {
  const app = await launchApp(tempDirectory.writeFile('alarm.frb', ALARM_RULE_BASE));
  const { page } = app;
  await app.showView('Batch');
  await expect(page.getByText('Conclude for a whole spreadsheet')).toBeVisible();
  await app.saveScreenshots('batch-empty');
  await app.openDataFile(tempDirectory.writeFile('ward.csv', Buffer.from(WARD_CSV, 'latin1')));

  await expect(page.getByText('There is no column for Pulse. Is it "puls"?')).toBeVisible();
  await app.saveScreenshots('batch-mapping');
  await app.expectAccessible('the column mapping');
  await getButton(page, 'Use it').click();

  await expect(getCells(page, 0)).toContainText([
    '3',
    'Low',
    'low',
    'Matched',
    '<img src=x onerror=alert(1)>',
    '70,5',
  ]);
  await expect(getCells(page, 1)).toContainText(['4', 'High', 'HIGH', 'Matched', 'Zoë']);
  await expect(getCells(page, 2)).toContainText(['5', 'Low', 'High', 'Interpolated']);
  await expect(page.getByText(/1 row can’t be read.*Line 6, column 2: .*fast/)).toBeVisible();
  await app.saveScreenshots('batch-rows');
  await app.expectAccessible('the rows');

  await getButton(page, 'unreadable 1').click();
  await expect(getRows(page)).toHaveText([/Unreadable\s*Dan/]);

  await page.getByRole('radio', { name: 'Score' }).check();
  await expect(page.getByText('Accuracy').locator('..')).toContainText('50.0%');
  const matrixRows = page.getByRole('group', { name: 'Confusion matrix' }).locator('tbody tr');
  await expect(matrixRows.nth(0).getByRole('cell')).toHaveText(['1', '0', '1', '50.0%', '50.0%']);
  await expect(matrixRows.nth(1).getByRole('cell')).toHaveText(['1', '1', '0', '50.0%', '50.0%']);
  await app.saveScreenshots('batch-score');
  await app.expectAccessible('the score');
  await page.getByTitle('Show 1 row: truly High, concluded Low').click();
  await expect(getRows(page)).toHaveText([/=cmd\(\)/]);

  const [csvPath, xlsxPath] = [tempDirectory.getPath('out.csv'), tempDirectory.getPath('out.xlsx')];
  await app.queueDialogPaths(csvPath, xlsxPath);
  await getButton(page, 'Export CSV').click();
  await expect(page.getByText('Exported out.csv.')).toBeVisible();
  const lines = readFileSync(csvPath, 'utf8').split('\n');
  expect(lines[0]).toBe(
    '\uFEFFPatient,puls,Risk,Risk (concluded),Risk status,Risk rules,Risk notes,Risk low,Risk high,Risk cautions',
  );
  expect(lines[3]).toMatch(/^'=cmd\(\),95,High,Low,interpolated,/);
  await getButton(page, 'Export Excel').click();
  await expect(page.getByText('Exported out.xlsx.')).toBeVisible();
  const { rows } = await readDataTable(readFileSync(xlsxPath));
  expect(rows.map(({ cells }) => cells[4])).toEqual(['matched', 'matched', 'interpolated', 'undecided']);

  await getRows(page).first().click();
  await expect(getGrid(page)).toBeHidden();
  await expect(page.getByText(/Pulse = 95/).first()).toBeVisible();
});

test('results for pasted cells update on each edit, and export is disabled while the text has errors', async ({
  launchApp,
  tempDirectory,
}) => {
  const app = await launchApp(tempDirectory.writeFile('fan.frb', FAN_RULE_BASE));
  const { page } = app;
  await app.showView('Batch');
  await expect(getButton(page, 'Paste cells')).toBeVisible();
  await page.evaluate(() => navigator.clipboard.writeText('Room\tHeat\nA\t5\nB\t20,000\nC\t35\n'));
  await page.keyboard.press('ControlOrMeta+v');

  await expect(page.getByText('"20,000" could mean 20000 or 20.000').first()).toBeVisible();
  await getButton(page, /^Decimal comma/).click();
  await expect(getCells(page, 1)).toContainText(['3', '50.0', 'Interpolated']);

  await getGrid(page).getByRole('columnheader', { name: 'Fan' }).click();
  await getGrid(page).getByRole('columnheader', { name: 'Fan' }).click();
  await expect(getRows(page)).toHaveText([/^4\s*90\.0/, /^3\s*50\.0/, /^2\s*10\.0/]);

  await app.typeAtEnd('otherwise Fan = 95');
  await expect(getRows(page)).toHaveText([/95\.0\s*Otherwise/, /90\.0/, /10\.0/]);
  await app.typeAtEnd(' if Heat is');
  await expect(getButton(page, 'Mend the errors in the text to export CSV')).toBeDisabled();
  await expect(getRows(page)).toHaveCount(3);

  await app.dropFile(tempDirectory.writeFile('notes.csv', '\0\0\0\0\0\0\0\0'), { x: 900, y: 400 });
  await expect(page.getByText('This is not a table that can be read.')).toBeVisible();
});

test('shows the interval beside each value, and filters by caution', async ({ launchApp, tempDirectory }) => {
  const app = await launchApp(tempDirectory.writeFile('kiln.frb', KILN));
  const { page } = app;
  await app.showView('Batch');
  await app.openDataFile(
    tempDirectory.writeFile('loads.csv', 'Load,Heat,Damp\nA,10,10\nB,45,15\nC,30,30\nD,62,88\n'),
  );
  const headers = getGrid(page).getByRole('columnheader');
  const selectOutput = (name: string) => page.getByRole('combobox', { name: 'Output' }).selectOption(name);

  await expect(headers.nth(2)).toHaveText('Likely range');
  await expect(getCells(page, 0).nth(2)).toHaveText('');
  await expect(getCells(page, 1).nth(2)).toHaveText(/^\d+\.\d to \d+\.\d$/);
  await expect(getCells(page, 2).nth(3).getByRole('img', { name: 'Weak' })).toBeVisible();
  await app.saveScreenshots('batch-intervals');
  await app.expectAccessible('the intervals');

  await selectOutput('Risk');
  await expect(headers.nth(2)).toHaveText('Plausible');
  await expect(getCells(page, 1).nth(2)).toHaveText(/^(Slight|Some) to (Some|Grave)$/);
  await selectOutput('Defect');
  await expect(headers.nth(2)).toHaveText('Also plausible');
  await expect(getCells(page, 1).nth(2)).toContainText(/Cracks|Mould/);
  await app.saveScreenshots('batch-alternatives');

  await getButton(page, 'Weak 1').click();
  await expect(getRows(page)).toHaveText([/Interpolated\s*C\s*30\s*30/]);

  await app.typeAtEnd('set interpolation = directed');
  await expect(headers.nth(2)).toHaveText('Status');
});

test('reads and writes a large workbook without violating the Content Security Policy', async ({
  launchApp,
  tempDirectory,
}) => {
  const app = await launchApp(tempDirectory.writeFile('fan.frb', FAN_RULE_BASE));
  await app.showView('Batch');
  const rows = Array.from({ length: 20_000 }, (_, rowIndex) => [rowIndex, 5]);
  await app.openDataFile(
    tempDirectory.writeFile('rooms.xlsx', await createXlsxBytes('Rooms', ['Room', 'Heat'], rows)),
  );
  await expect(getButton(app.page, 'matched 20,000')).toBeVisible();
  await app.queueDialogPaths(tempDirectory.getPath('out.xlsx'));
  await getButton(app.page, 'Export Excel').click();
  await expect.poll(() => existsSync(tempDirectory.getPath('out.xlsx'))).toBe(true);
});

test('a batch of 1,000,000 rows can be cancelled, scrolled to the end and sorted', async ({
  launchApp,
  tempDirectory,
}) => {
  const app = await launchApp(tempDirectory.writeFile('fan.frb', FAN_RULE_BASE));
  const { page } = app;
  await app.showView('Batch');
  await app.openDataFile(tempDirectory.writeFile('rooms.csv', `Heat\n${'5\n'.repeat(999_999)}35\n`));
  // Uses dispatchEvent because, on a fast machine, the job finishes while click() waits for the button to be
  // stable.
  await getButton(page, 'Cancel').dispatchEvent('click');
  await getButton(page, 'Start again').click();
  await expect(getButton(page, 'matched 1,000,000')).toBeVisible({ timeout: 60_000 });

  await expect(getRows(page).first()).toContainText('10.0');
  await getGrid(page).press('End');
  await expect(getRows(page).last()).toContainText(/1000001\s*90\.0/);
  expect(await getRows(page).count()).toBeLessThan(50);
  await getGrid(page).getByRole('columnheader', { name: 'Heat' }).click();
  await getGrid(page).getByRole('columnheader', { name: 'Heat' }).click();
  await expect(getRows(page).first()).toContainText(/1000001\s*90\.0/, { timeout: 30_000 });
});

test('Batch and Learn outline the drop zone while a file is dragged over it', async ({ app }) => {
  const dataTransfer = await app.page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([], 'rows.csv'));
    return transfer;
  });
  const dropZone = app.page.locator('.data-view');
  const getBorderStyle = () =>
    dropZone.evaluate((element) => getComputedStyle(element, '::after').borderStyle);
  for (const [view, heading] of [
    ['Batch', 'whole spreadsheet'],
    ['Learn', 'from your data'],
  ]) {
    await app.showView(view);
    await expect(dropZone).toContainText(heading);
    await dropZone.dispatchEvent('dragover', { dataTransfer });
    await expect.poll(getBorderStyle).toBe('dashed');
    await dropZone.dispatchEvent('dragleave');
    await expect.poll(getBorderStyle).toBe('none');
  }
});
