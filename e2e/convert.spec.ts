import { readFileSync } from 'node:fs';
import { SMALL_VIEWPORT } from './support/constants';
import { expect, test } from './support/fixture';

const readFixture = (name: string) =>
  readFileSync(new URL(`../shared/formats/testing/${name}`, import.meta.url), 'utf8');

test('the import dialog lists its notes, and enables interpolation or converts terms to labels in one click', async ({
  launchApp,
  tempDirectory,
}) => {
  const mixedOperatorText = readFixture('fan.fcl').replace(
    'IF Heat IS cool',
    'IF Heat IS cool OR Heat IS hot',
  );
  const app = await launchApp(tempDirectory.writeFile('fan.fcl', mixedOperatorText));
  const dialog = app.page.getByRole('dialog', { name: 'Imported fan.fcl' });
  await expect(dialog).toContainText('2 inputs, 1 output and 3 rules');
  await expect(dialog.getByRole('listitem').first()).toContainText(/left to right.*line 34 of the original/s);
  await expect.poll(() => app.getText()).toContain('otherwise Speed = 0');
  await app.saveScreenshots('import', SMALL_VIEWPORT);
  await app.expectAccessible('the import notes');

  await app.clickDialogButton('Interpolate instead');
  await expect(dialog.getByRole('button', { name: 'Interpolate instead' })).toBeHidden();
  await app.clickDialogButton('Turn into labels');
  await expect(dialog.getByRole('status')).toContainText('Speed now has labels');
  await expect(dialog.getByRole('button', { name: 'Turn into labels' })).toBeDisabled();
  await app.saveScreenshots('import-adapted', SMALL_VIEWPORT);
  await app.clickDialogButton('Done');
  await expect.poll(() => app.getText()).toContain('output Speed one of slow, fast\n');
  expect(await app.getText()).not.toContain('otherwise');

  await app.page.getByRole('button', { name: 'Imported, with 2 notes' }).click();
  await expect(dialog).toBeVisible();
  expect(readFileSync(tempDirectory.getPath('fan.fcl'), 'utf8')).toBe(mixedOperatorText);
});

test("the export dialog describes the target's behaviour, rejects unsupported rule bases, and fills gaps", async ({
  launchApp,
  tempDirectory,
}) => {
  const text = `input Heat from 0 to 40
  Cool = triangle(0, 0, 10)
  Hot = triangle(30, 40, 40)
output Speed from 0 to 10
output "<b>Mode</b>" one of Off, On
if Heat is Cool then Speed = 1 and "<b>Mode</b>" is Off
if Heat is Hot then Speed = 9 and "<b>Mode</b>" is On
`;
  const app = await launchApp(tempDirectory.writeFile('fan.frb', text));
  const dialog = app.page.getByRole('dialog', { name: 'Export rule base' });
  const exportButton = dialog.getByRole('button', { name: 'Export…' });
  await app.clickMenuItem('File', 'Export Rule');
  await expect(dialog.getByRole('alert')).toContainText('one output at a time');
  await expect(exportButton).toBeDisabled();
  await app.saveScreenshots('export-rejected', SMALL_VIEWPORT);
  await dialog.getByLabel('Outputs to export').selectOption({ label: 'Only Speed' });
  await expect(dialog).toContainText(
    "MATLAB won't interpolate. Where no rule fires, it gives the middle of the range",
  );

  await dialog.getByLabel('Outputs to export').selectOption({ label: 'All outputs' });
  await dialog.getByRole('radio', { name: /^fuzzylite/ }).check();
  await dialog.getByRole('checkbox', { name: 'Fill the gaps' }).check();
  await expect(dialog).toContainText('The gaps of <b>Mode</b> are filled');
  await expect(dialog).toContainText('Where the best rule for Speed holds to less than 50%');
  await app.saveScreenshots('export', SMALL_VIEWPORT);
  await app.expectAccessible('the export dialog');
  await app.queueDialogPaths(tempDirectory.getPath('fan.fll'));
  await exportButton.click();
  await expect(dialog).toBeHidden();
  expect(readFileSync(tempDirectory.getPath('fan.fll'), 'utf8')).toMatch(
    /rule: if Heat is from_\w+ then Speed is about_5/,
  );

  await app.clickMenuItem('File', 'Export Rule');
  await dialog.getByRole('radio', { name: 'Excel' }).check();
  await expect(dialog).toContainText('Everything but comments');
  await app.queueDialogPaths(tempDirectory.getPath('fan.xlsx'));
  await exportButton.click();
  await expect(dialog).toBeHidden();
  await app.dropFile(tempDirectory.getPath('fan.xlsx'), { x: 200, y: 300 });
  await expect(app.page.getByRole('dialog', { name: 'Imported fan.xlsx' })).toContainText(
    '1 input, 2 outputs and 2 rules',
  );
});
