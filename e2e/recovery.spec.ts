import { existsSync, readFileSync, rmSync } from 'node:fs';
import { expect, test } from './support/fixture';
import { FAN_RULE_BASE } from './support/sample-rule-bases';

const readTextIfExists = (path) => (existsSync(path) ? readFileSync(path, 'utf8') : undefined);
const waitForDraft = (tempDirectory, expectedText) =>
  expect
    .poll(() => readTextIfExists(tempDirectory.getPath('user-data/unsaved.json')) ?? '')
    .toContain(expectedText);

test('closing or opening with unsaved changes prompts, and Cancel, Save and Don’t save each take effect', async ({
  launchApp,
  tempDirectory,
}) => {
  const path = tempDirectory.writeFile('fan.frb', FAN_RULE_BASE);
  const app = await launchApp(path);
  await app.typeAtEnd('# saved');
  await app.clickMenuItem('File', 'Open Example', 'sport');
  await app.clickDialogButton('Cancel');
  await app.driver.evaluateInMain(({ app }) => app.quit());
  await app.clickDialogButton('Cancel');
  expect(await app.getText()).toBe(`${FAN_RULE_BASE}# saved`);
  await app.requestClose();
  await app.clickDialogButtonAndWaitForExit('Save');
  expect(readTextIfExists(path)).toBe(`${FAN_RULE_BASE}# saved`);

  const secondApp = await launchApp();
  await secondApp.typeAtEnd(' and dropped');
  await waitForDraft(tempDirectory, 'and dropped');
  await secondApp.requestClose();
  await secondApp.clickDialogButtonAndWaitForExit('Don’t save');
  expect(readTextIfExists(path)).toBe(`${FAN_RULE_BASE}# saved`);
  expect(await (await launchApp()).getText()).toBe(`${FAN_RULE_BASE}# saved`);
});

test('after SIGKILL, the unsaved text is recovered with its file path and line endings', async ({
  launchApp,
  tempDirectory,
}) => {
  const path = tempDirectory.writeFile('fan.frb', FAN_RULE_BASE.replaceAll('\n', '\r\n'));
  const app = await launchApp(path);
  await app.typeAtEnd('# a week of work');
  await waitForDraft(tempDirectory, 'a week of work');
  await app.driver.kill();

  // Launching with the same path must not replace the recovered text with the file's content, and a second
  // kill must not lose the draft.
  const recoveredApp = await launchApp(path);
  await expect(recoveredApp.page.getByText('has been brought back')).toBeVisible();
  await recoveredApp.driver.kill();

  const relaunchedApp = await launchApp();
  expect(await relaunchedApp.getText()).toBe(`${FAN_RULE_BASE}# a week of work`);
  expect(await relaunchedApp.getTitle()).toBe('● fan.frb – Lacuna');
  await relaunchedApp.clickMenuItem('File', 'Save');
  await expect
    .poll(() => readTextIfExists(path))
    .toBe(`${FAN_RULE_BASE.replaceAll('\n', '\r\n')}# a week of work`);
  await expect.poll(() => readTextIfExists(tempDirectory.getPath('user-data/unsaved.json'))).toBeUndefined();
});

test('prompts before a recovered draft is replaced by another file or overwrites a modified file', async ({
  launchApp,
  tempDirectory,
}) => {
  const path = tempDirectory.writeFile('fan.frb', FAN_RULE_BASE);
  const app = await launchApp(path);
  await app.typeAtEnd('# edited');
  await waitForDraft(tempDirectory, '# edited');
  await app.driver.kill();
  tempDirectory.writeFile('fan.frb', '# changed meanwhile');

  const recoveredApp = await launchApp(tempDirectory.writeFile('other.frb', '# other'));
  await recoveredApp.clickDialogButton('Save');
  await recoveredApp.queueDialogPaths(tempDirectory.getPath('both.frb'));
  await recoveredApp.clickDialogButton('Save As…');
  await expect.poll(() => recoveredApp.getText()).toBe('# other');
  expect(readTextIfExists(tempDirectory.getPath('both.frb'))).toBe(`${FAN_RULE_BASE}# edited`);
  expect(readTextIfExists(path)).toBe('# changed meanwhile');
});

test('the text of a deleted file is recovered after SIGKILL', async ({ launchApp, tempDirectory }) => {
  const path = tempDirectory.writeFile('fan.frb', FAN_RULE_BASE);
  const app = await launchApp(path);
  rmSync(path);
  await waitForDraft(tempDirectory, 'input Heat');
  await app.driver.kill();

  const recoveredApp = await launchApp();
  await expect(recoveredApp.page.getByText('no longer on the disk')).toBeVisible();
  await recoveredApp.clickMenuItem('File', 'Save');
  await expect.poll(() => readTextIfExists(path)).toBe(FAN_RULE_BASE);
  await expect(recoveredApp.page.getByText(/no longer on the disk|brought back/)).toHaveCount(0);
});

test('a crashed renderer is reloaded with its unsaved text', async ({ app, tempDirectory }) => {
  await app.typeAtEnd('# edited');
  await waitForDraft(tempDirectory, '# edited');
  await expect(app.page.getByRole('region', { name: 'Conclusion' })).toBeVisible();
  await app.driver.evaluateInMain(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()[0].webContents.emit('render-process-gone'),
  );
  await expect(app.page.getByText('has been brought back')).toBeVisible();
  expect(await app.getText()).toMatch(/# edited$/);
});
