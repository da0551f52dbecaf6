import { readFileSync } from 'node:fs';
import { expect, test } from './support/fixture';

test("the tutorial's steps produce the documented results", async ({ app }) => {
  const { page } = app;
  const manual = page.getByRole('complementary', { name: 'Manual' });
  const conclusion = page.getByRole('region', { name: 'Conclusion' });
  const heatField = page.getByLabel('Value of Heat');
  await page.getByRole('button', { name: 'Tutorial' }).click();
  await manual.getByRole('button', { name: 'Open in the editor' }).click();
  await expect(conclusion).toContainText('Vent');

  await heatField.fill('35');
  await heatField.press('Enter');
  await expect(conclusion.getByRole('heading')).toHaveText(/90 %\s*Matched/);
  await heatField.fill('20');
  await heatField.press('Enter');
  await expect(conclusion.getByRole('heading')).toHaveText(/50 %\s*likely .*Interpolated/);
  await page.getByRole('button', { name: 'Keep as a case' }).click();
  await expect.poll(() => app.getText()).toContain('given Heat = 20');

  await app.typeAtEnd(`\n${await manual.locator('.language-text').textContent()}`);
  await expect(page.getByRole('contentinfo')).toContainText('1 conflict');
  await app.showView('Audit');
  await page.getByRole('button', { name: 'Let rule storm win' }).click();
  await expect.poll(() => app.getText()).toContain('priority 1');
  await expect(page.getByRole('contentinfo')).toContainText('0 conflicts');
  await expect(page.getByRole('contentinfo')).toContainText(/1 (of 1 )?cases? pass/);
  await page.keyboard.press('ControlOrMeta+Z');
  await expect.poll(() => app.getText()).not.toContain('priority 1');

  await manual.getByRole('link', { name: 'The rule language' }).click();
  const [, title] = /^# (.*)/.exec(readFileSync('docs/language.md', 'utf8'));
  await expect(manual.getByRole('heading').first()).toHaveText(title);
  await page.keyboard.press('Escape');
  await expect(manual).toBeHidden();
});

test('a rule base can be created, evaluated and saved by pointer alone', async ({ app, tempDirectory }) => {
  const { page } = app;
  await app.clickMenuItem('File', 'New');
  await app.clickDialogButton('Remove Input2');
  await app.clickDialogButton('Create');

  const rows = page.getByRole('grid', { name: 'Rules' }).getByRole('row');
  for (const [termIndex, term] of ['Low', 'High'].entries()) {
    for (const columnIndex of [1, 2]) {
      await rows.filter({ hasText: 'New rule' }).getByRole('gridcell').nth(columnIndex).click();
      await page.getByRole('menuitemradio', { name: term, exact: true }).click();
    }
    await expect(rows).toHaveCount(termIndex + 3);
  }

  // The two rules are symmetric, and the default observation (the midpoint of the range) lies in the gap
  // between them.
  await app.showView('Try');
  await expect(page.getByRole('region', { name: 'Conclusion' }).getByRole('heading')).toHaveText(
    /50\s*likely .*Interpolated/,
  );
  await app.queueDialogPaths(tempDirectory.getPath('mine.frb'));
  await app.clickMenuItem('File', 'Save');
  await expect.poll(() => app.getTitle()).toBe('mine.frb – Lacuna');
  const savedText = readFileSync(tempDirectory.getPath('mine.frb'), 'utf8');
  expect(savedText).toContain('if Input1 is Low then Output1 is Low');
  expect(savedText).toContain('if Input1 is High then Output1 is High');
});

test('the New dialog reports a duplicate name, and generates declarations from valid fields', async ({
  app,
}) => {
  await app.clickMenuItem('File', 'New');
  const dialog = app.page.getByRole('dialog');
  const [heatGroup, soilGroup] = ['input 1', 'input 2'].map((name) => dialog.getByRole('group', { name }));
  await dialog.getByLabel('Title').fill('Frost');
  await heatGroup.getByLabel('Name').fill('Air heat');
  await soilGroup.getByLabel('Name').fill('air heat');
  await expect(soilGroup.getByRole('alert')).toHaveText('Something else is called air heat already.');
  await expect(dialog.getByRole('button', { name: 'Create' })).toBeDisabled();

  await soilGroup.getByLabel('Name').fill('Soil');
  await soilGroup.getByLabel('Kind').selectOption({ label: 'Labels' });
  await soilGroup.getByRole('textbox', { name: 'Labels' }).fill('Clay, Loam');
  await heatGroup.getByLabel('Unit').fill('°C');
  await heatGroup.getByLabel('Lowest value').fill('-10');
  await app.page.keyboard.press('Enter');
  await expect.poll(() => app.getTitle()).toBe('● Frost.frb – Lacuna');
  expect(await app.getText()).toContain('input "Air heat" from -10 to 100 unit "°C"');
  expect(await app.getText()).toContain('input Soil one of Clay, Loam');
});

test('adding a rule and a case to the default example scrolls them into view, and all cases pass', async ({
  app,
}) => {
  const { page } = app;
  await page.getByRole('button', { name: 'Make this a rule' }).click();
  await expect(page.getByRole('region', { name: 'Conclusion' })).toContainText('Matched');
  await page.getByRole('button', { name: 'Keep as a case' }).click();
  await expect(page.getByRole('contentinfo')).toContainText('5 of 5 cases pass');
  // Notices expire, so assert that the last line clears the height of two notices. Polls because Monaco may
  // be re-rendering the line.
  const lastLine = page.locator('.view-line', {
    hasText: (await app.getText()).match(/expect Water = .*/g).at(-1),
  });
  const statusBarBox = await page.getByRole('contentinfo').boundingBox();
  await expect.poll(async () => statusBarBox.y - (await lastLine.boundingBox())?.y).toBeGreaterThan(120);
});
