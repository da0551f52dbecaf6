import type { Page } from '@playwright/test';
import { expect, test } from './support/fixture';

const DECLARATIONS = `input Heat from 0 to 10
  Cool = triangle(0, 1, 2)
  Hot  = triangle(8, 9, 10)
output Fan from 0 to 100
  Slow = triangle(10, 20, 30)
  Fast = triangle(70, 80, 90)
`;
const RULE_BASE_TEXT = `${DECLARATIONS}rule cool: if Heat is Cool then Fan is Slow
rule hot: if Heat is Hot then Fan is Fast
`;

const getToken = (page: Page, text: string) =>
  page.locator('.view-line span span', { hasText: new RegExp(`^\\s*${text}\\s*$`) });
const getEditorLines = (page: Page) => page.locator('.view-lines').first();

test('completions and quick fixes work by keyboard', async ({ app }) => {
  const { page } = app;
  const problemBar = page.getByRole('group', { name: 'Problem' });
  await app.setText(DECLARATIONS);
  await app.typeAtEnd('if Heat is ');
  const suggestions = page.locator('.suggest-widget.visible .monaco-list-row .label-name');
  await expect(suggestions.nth(1)).toHaveText('Hot');
  await expect(suggestions.first()).toHaveText('Cool');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await page.keyboard.insertText(' then Fan is Fsat ');
  await expect(problemBar).toContainText('Line 7 Fan has no term named “Fsat”. Did you mean Fast?');
  await expect(page.locator('.squiggly-error')).toHaveCount(1);
  await app.expectAccessible('the problem bar');

  await page.keyboard.press('Tab');
  await expect(problemBar.getByRole('button', { name: 'Line 7' })).toBeFocused();
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await expect.poll(() => app.getText()).toBe(`${DECLARATIONS}if Heat is Hot then Fan is Fast `);
  await expect(problemBar).toBeHidden();
  await page.keyboard.press('ControlOrMeta+z');
  await expect(problemBar).toContainText('Fsat');

  await app.setText(`${DECLARATIONS}if Heat is unknown then Fan is Fast\n`);
  await page.locator('.view-line', { hasText: 'unknown' }).click();
  await expect(problemBar).toContainText('only when the rule fires');

  await app.typeAtEnd('inp');
  await suggestions.filter({ hasText: 'one of' }).click();
  await page.keyboard.insertText('Door');
  await page.keyboard.press('Tab');
  await page.keyboard.insertText('Open, Shut');
  await expect.poll(() => app.getText()).toContain('\ninput Door one of Open, Shut');
});

test('hover, go to definition, rename, formatting, document symbols and references work', async ({ app }) => {
  const { page } = app;
  await app.setText(`${RULE_BASE_TEXT}IF Heat IS Hot  THEN Fan=95 # flat out`);
  await getToken(page, 'Hot').nth(1).hover();
  await expect(page.locator('.monaco-hover img')).toHaveJSProperty('naturalWidth', 300);

  await getToken(page, 'Hot').nth(1).click();
  await page.keyboard.press('F12');
  await expect(page.locator('.active-line-number')).toHaveText('3');
  await page.keyboard.press('F2');
  await expect(page.locator('.rename-input')).toBeFocused();
  await page.keyboard.insertText('<b>[a](b)</b>');
  await page.keyboard.press('Enter');
  await expect.poll(async () => (await app.getText()).split('"<b>[a](b)</b>"').length - 1).toBe(3);
  await page.locator('.view-line span span', { hasText: '[a](b)' }).first().hover();
  await expect(page.locator('.monaco-hover strong')).toHaveText('Heat is <b>[a](b)</b>');
  await page.keyboard.press('ControlOrMeta+z');

  await app.clickMenuItem('Edit', 'Format');
  await expect.poll(() => app.getText()).toBe(`${RULE_BASE_TEXT}if Heat is Hot then Fan = 95 # flat out\n`);

  await page.keyboard.press('ControlOrMeta+Shift+o');
  await page.keyboard.type('Slow');
  await expect(page.locator('.quick-input-list .monaco-list-row.focused')).toContainText('Slow');
  await page.keyboard.press('Enter');
  await expect(page.locator('.active-line-number')).toHaveText('5');
  await page.keyboard.press('Shift+F12');
  await expect(page.locator('.peekview-title')).toContainText('References (2)');
});

test('shows live rule, weight and case decorations, and folds network blocks by default', async ({ app }) => {
  const { page } = app;
  // Heat = 3 is a quarter of the way between the cores at 1 and 9. At Heat = 8.5, Hot has membership 0.5.
  await app.setText(
    `${RULE_BASE_TEXT}case gap: given Heat = 3\n  expect Fan = 35\ncase wrong: given Heat = 9\n  expect Fan is Slow\n`,
  );
  await expect(page.locator('.rule-mark.interpolated.rule-colour-0.percent-75')).toBeVisible();
  await expect(page.locator('.rule-mark.interpolated.rule-colour-1.percent-25')).toBeVisible();
  await expect(getEditorLines(page)).toContainText(/to\s10\s+weight\s1\.00/);
  await expect(getEditorLines(page)).toContainText(/✓\spasses.*✗\sfails.*Fan\sis\s80/);

  // At Heat = 1.8, Cool has membership 0.2, which is a weak match. Hot has a tenth of the interpolation.
  await app.setText(`${RULE_BASE_TEXT}case: given Heat = 1.8\n`);
  await expect(page.locator('.rule-mark.fired.rule-colour-0.percent-20')).toBeVisible();
  await expect(page.locator('.rule-mark.interpolated.rule-colour-1.percent-10')).toHaveAttribute(
    'title',
    'Doesn’t fire for Fan. It has 10% of the interpolation, which counts for 60%.',
  );

  await app.setText(
    `${RULE_BASE_TEXT}case: given Heat = 8.5\nnetwork Fan from Heat bias 0\n  node gain 1 bias 0 weights(1)\n`,
  );
  await expect(page.locator('.rule-mark.fired.rule-colour-1.percent-50')).toBeVisible();
  await expect(page.locator('.codicon-folding-collapsed')).toBeVisible();
  await expect(getEditorLines(page)).not.toContainText('node');
});
