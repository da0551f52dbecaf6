// Runs axe on every view and in-app dialog, in the light and dark colour schemes. UI that needs an input
// file, such as Batch's rows or the import notes, is checked in that feature's spec.
import { expect, test } from './support/fixture';

/**
 * Maps each view to its sub-tabs, and each sub-tab to text that appears once it has rendered. '' means that
 * the view has no sub-tabs.
 */
const EXPECTED_TEXT_BY_VIEW = {
  Try: { Charts: 'The closest rules', Firmness: 'Distance', 'What if': 'changes', Working: 'Intermediate' },
  Table: { Rules: 'New rule', Terms: 'Moisture', 'Decision table': 'drought', Weights: 'gain' },
  Map: { '': 'Interpolated' },
  Audit: { '': 'Leave one rule out' },
  Batch: { '': 'spreadsheet' },
  Learn: { '': 'data' },
};

test('axe reports no serious violations in any view', async ({ app }) => {
  test.slow();
  await expect(app.page.getByRole('tab')).toHaveText(Object.keys(EXPECTED_TEXT_BY_VIEW));
  const panel = app.page.getByRole('tabpanel');
  for (const [view, subTabs] of Object.entries(EXPECTED_TEXT_BY_VIEW)) {
    await app.showView(view);
    for (const [subTab, expectedText] of Object.entries(subTabs)) {
      if (subTab) await panel.getByRole('radio', { name: subTab, exact: true }).check();
      await expect(panel).toContainText(expectedText, { ignoreCase: true });
      await app.expectAccessible(`${view} ${subTab}`);
    }
  }
});

test('axe reports no serious violations in the dialogs, the manual, or an editor with errors', async ({
  app,
}) => {
  const { page } = app;
  await app.clickMenuItem('File', 'New');
  await page.getByRole('dialog').getByLabel('Name').first().clear();
  await app.expectAccessible('the New dialog');
  await app.clickDialogButton('Cancel');

  await app.clickMenuItem('Help', 'Language Reference');
  await expect(page.getByRole('article')).toContainText('triangle');
  await app.typeAtEnd('if ) ');
  await expect(page.getByRole('contentinfo')).toContainText('1 error');
  await app.expectAccessible('the manual, beside a text with errors');

  await app.requestClose();
  await expect(page.getByRole('dialog', { name: 'Save your changes' })).toBeVisible();
  await app.expectAccessible('the question about unsaved work');
});
