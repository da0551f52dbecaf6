import { readFileSync, writeFileSync } from 'node:fs';
import { HTML_PAYLOAD } from './support/constants';
import { expect, test } from './support/fixture';

const RULE_BASE_TEXT = `input Heat from 0 to 50 unit "°C"
  Cool = triangle(0, 0, 20)
  Hot  = triangle(30, 50, 50)
output Water from 0 to 40 unit "mm"
rule cool: if Heat is Cool then Water = 4
rule "${HTML_PAYLOAD}": if Heat is Hot then Water = 36
case "mild day": given Heat = 25 expect Water = 20
`;

test('a report is saved as HTML and PDF, and verifies until it is edited', async ({
  launchApp,
  tempDirectory,
}) => {
  const app = await launchApp(tempDirectory.writeFile('water.frb', RULE_BASE_TEXT));
  const dialog = app.page.getByRole('dialog');
  const [htmlPath, pdfPath] = [tempDirectory.getPath('report.html'), tempDirectory.getPath('report.pdf')];
  for (const [path, buttonName] of [
    [htmlPath, 'Save as HTML…'],
    [pdfPath, 'Save as PDF…'],
  ]) {
    await app.page.getByRole('button', { name: 'Report…' }).click();
    await expect(dialog).toContainText('The observation in Try');
    if (path === htmlPath) await app.expectAccessible('the report dialog');
    if (path === htmlPath) await app.saveScreenshots('report');
    await app.queueDialogPaths(path);
    await app.clickDialogButton(buttonName);
    await expect(dialog).toBeHidden({ timeout: 30_000 });
  }
  const reportHtml = readFileSync(htmlPath, 'utf8');
  expect(reportHtml).toContain('Water: 20 mm');
  expect(reportHtml).toMatch(/likely [\d.]+ to [\d.]+ mm/);
  expect(reportHtml).not.toContain('<img');
  expect(readFileSync(pdfPath, 'latin1')).toMatch(/^%PDF/);

  await app.queueDialogPaths(htmlPath);
  await app.clickMenuItem('File', 'Verify a Report');
  await expect(dialog).toContainText('The report verifies');
  await expect(dialog).toContainText('the same as the text that is open');
  await expect(dialog.getByRole('heading', { name: 'Not checked' })).toBeVisible();
  await app.saveScreenshots('verified');
  await app.clickDialogButton('Done');

  writeFileSync(htmlPath, reportHtml.replace('Water: 20 mm', 'Water: 30 mm'));
  await app.queueDialogPaths(htmlPath);
  await app.clickMenuItem('File', 'Verify a Report');
  await expect(dialog).toContainText('The page shows "Water: 30 mm", but it should be "Water: 20 mm"');
  await app.expectAccessible('the verify dialog');
  await app.saveScreenshots('verify');
});

test('compares the open text with the saved file and with another file', async ({
  launchApp,
  tempDirectory,
}) => {
  const app = await launchApp(tempDirectory.writeFile('water.frb', RULE_BASE_TEXT));
  const dialog = app.page.getByRole('dialog');
  const addedRule = 'rule "<b>less</b>": if Heat is Hot then Water = 28 priority 1';
  const editedText = RULE_BASE_TEXT + addedRule;
  await app.typeAtEnd(addedRule);
  await expect(app.page.getByText('16 mm').first()).toBeVisible();

  await app.queueDialogPaths(tempDirectory.writeFile('other.frb', `# A copy\n${editedText}`));
  await app.clickMenuItem('File', 'Compare with Another');
  await expect(dialog).toContainText('The two mean the same');
  await app.clickDialogButton('Done');

  await app.clickMenuItem('File', 'Compare with Saved');
  await expect(dialog).toContainText('Rule <b>less</b>');
  await expect(dialog.getByRole('row', { name: 'mild day' })).toContainText(
    '20 mm (interpolated)16 mm (interpolated)',
  );
  await expect(dialog).toContainText('Heat 10 °C and above');
  await app.expectAccessible('the compare dialog');
  await app.saveScreenshots('compare');
  await dialog.getByRole('button', { name: /^Try Heat/ }).click();
  await expect(dialog).toBeHidden();
  await expect(app.page.getByText('28 mm').first()).toBeVisible();
});
