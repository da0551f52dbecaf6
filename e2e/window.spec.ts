import type { Locator, Page } from '@playwright/test';
import { HTML_PAYLOAD } from './support/constants';
import { expect, test } from './support/fixture';
import { FAN_RULE_BASE } from './support/sample-rule-bases';

const getConclusion = (page: Page) => page.getByRole('region', { name: 'Conclusion' });

async function pressTabUntilFocused(page: Page, target: Locator) {
  for (let pressCount = 0; pressCount < 30; pressCount++) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await page.keyboard.press('Tab');
  }
  throw new Error(`${target} was not focused after 30 Tab presses.`);
}

test('the main workflow can be completed by keyboard alone', async ({ app }) => {
  const { page } = app;
  const { keyboard } = page;
  await app.setText(FAN_RULE_BASE.replace('if Heat is Hot then Fan is Fast\n', ''));
  await expect(getConclusion(page)).toContainText('Undecided');
  await page.locator('.monaco-editor').waitFor();

  await keyboard.press('ControlOrMeta+e');
  await keyboard.press(process.platform === 'darwin' ? 'Meta+ArrowDown' : 'Control+End');
  await keyboard.type('if Heat is Hot then Fan is Fast ');
  await keyboard.press('Escape');
  await pressTabUntilFocused(page, page.getByRole('slider', { name: 'Heat' }));
  await keyboard.press('Shift+ArrowRight');
  // Heat = 22 is 17/30 of the way between the cores at 5 and 35, so Fan = 10 + 80 × 17/30.
  await expect(getConclusion(page)).toContainText(/Fan\s*55\.3\s*likely .*Interpolated/);

  await pressTabUntilFocused(page, page.getByRole('radio', { name: 'Charts' }));
  await keyboard.press('ArrowRight');
  await expect(page.getByRole('region', { name: 'How firm is it?' })).toBeVisible();
  await pressTabUntilFocused(page, page.getByRole('button', { name: 'Make this a rule' }));
  await keyboard.press('Enter');
  await expect(getConclusion(page)).toContainText(/Fan\s*55\.3\s*Matched/);

  await keyboard.press('ControlOrMeta+2');
  await pressTabUntilFocused(page, page.getByRole('grid', { name: 'Rules' }));
  for (const key of ['ArrowRight', 'ArrowRight', 'Enter']) await keyboard.press(key);
  await expect(page.getByRole('menuitemradio', { name: 'Slow' })).toBeFocused();
  await keyboard.press('ArrowDown');
  await expect(page.getByRole('menuitemradio', { name: 'Fast' })).toBeFocused();
  await keyboard.press('Enter');
  await expect.poll(() => app.getText()).toContain('if Heat is Cold then Fan is Fast');
  await expect(page.getByRole('grid')).toBeFocused();
});

test('the last valid result stays visible through a syntax error, a worker crash and a new input', async ({
  app,
  pageErrors,
}) => {
  const { page } = app;
  await app.setText(FAN_RULE_BASE);
  await expect(getConclusion(page)).toContainText('Fan');
  await page.getByRole('slider', { name: 'Heat' }).fill('15');

  await app.typeAtEnd('input Damp from 0 to');
  await expect(page.getByText('Out of date.')).toBeVisible();
  await expect(getConclusion(page)).toContainText(/Fan\s*36\.7\s*likely .*Interpolated/);
  await expect(page.getByRole('button', { name: 'Keep as a case' })).toBeDisabled();

  const workers = page.workers().filter((worker) => /(parser|engine)\.worker/.test(worker.url()));
  expect(workers).toHaveLength(2);
  for (const worker of workers) {
    // Make the worker throw on its next message and never respond.
    await worker.evaluate(() => {
      self.postMessage = () => undefined;
      self.addEventListener('message', () => reportError(new Error('a test crash')));
    });
  }
  const workersClosed = Promise.all(workers.map((worker) => worker.waitForEvent('close')));
  await page.keyboard.type(' 10');
  await workersClosed;
  pageErrors.splice(
    0,
    pageErrors.length,
    ...pageErrors.filter((message) => !message.includes('a test crash')),
  );

  await expect(page.getByRole('slider', { name: 'Damp' })).toHaveValue('5');
  await expect(page.getByText('Out of date.')).toBeHidden();
  await expect(page.getByRole('slider', { name: 'Heat' })).toHaveValue('15');
  await page.getByRole('slider', { name: 'Heat' }).fill('25');
  await expect(getConclusion(page)).toContainText(/Fan\s*63\.3\s*likely .*Interpolated/);
  expect(await app.getText()).toBe(`${FAN_RULE_BASE}input Damp from 0 to 10`);

  await app.setText('input Heat from 0 to');
  await expect(
    page.getByText('Mend the text to see what it means'),
    'loading another file clears the last valid result',
  ).toBeVisible();
});

test('every sub-tab of Try and Table is accessible, and renders HTML in names as text', async ({ app }) => {
  const { page } = app;
  await app.setText(
    FAN_RULE_BASE.replaceAll('Heat', `"${HTML_PAYLOAD}"`)
      .replaceAll('Cold', `"${HTML_PAYLOAD}"`)
      .replaceAll('Fan', '"__proto__"')
      .replace('if ', `rule "${HTML_PAYLOAD}": if `),
  );
  await expect(getConclusion(page)).toContainText(`${HTML_PAYLOAD} (50%)`);
  const subTabsByView = {
    Try: ['Charts', 'Firmness', 'What if', 'Working'],
    Table: ['Rules', 'Terms', 'Decision table', 'Weights'],
  };
  for (const [view, subTabs] of Object.entries(subTabsByView)) {
    await app.showView(view);
    for (const name of subTabs) {
      await page.getByRole('radio', { name, exact: true }).click();
      await expect(page.getByRole('tabpanel').locator('.view-body, [role=grid]')).toContainText(HTML_PAYLOAD);
      await expect(page.locator('img[src=x]')).toHaveCount(0);
      await app.expectAccessible(`${view}, ${name}`);
    }
  }
});
