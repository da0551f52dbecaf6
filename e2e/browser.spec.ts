// Tests the browser fallback, served by the built CLI.
import { readFileSync } from 'node:fs';
import { startLacuna } from '../cli/app/testing/start-lacuna';
import { createMenus } from '../shared/app/menu';
import { test as baseTest, expect } from './support/fixture';
import { resolveProjectPath } from './support/paths';
import { FAN_RULE_BASE } from './support/sample-rule-bases';
import { collectPageErrors } from './support/page-errors';
import { LacunaWindow } from './support/window';

const test = baseTest.extend({
  async openWindow({ getBrowserContext, tempDirectory, pageErrors }, use) {
    tempDirectory.writeFile('fan.frb', FAN_RULE_BASE);
    const command = [process.execPath, resolveProjectPath('out/cli/lacuna.js'), '--browser', 'fan.frb'];
    const { address, stop } = await startLacuna(command, tempDirectory.getPath(''));
    let nextUrl = address;
    await use(async (initScript) => {
      const page = await (await getBrowserContext()).newPage();
      await collectPageErrors(page, pageErrors);
      await page.addInitScript(initScript);
      await page.goto(nextUrl);
      nextUrl = new URL(address).origin;
      const window = new LacunaWindow(page);
      await window.waitUntilReady();
      return window;
    });
    for (const page of (await getBrowserContext()).pages()) await page.close();
    await stop();
  },
});

/**
 * Init script that stubs the native file pickers, which a test cannot drive. The stubs return real handles to
 * a file in the origin private file system.
 */
function stubFilePickers() {
  const getFileHandle = async () =>
    (await navigator.storage.getDirectory()).getFileHandle('picked.frb', { create: true });
  Object.assign(window, {
    showSaveFilePicker: getFileHandle,
    showOpenFilePicker: async () => [await getFileHandle()],
  });
}

/** Init script that removes the file picker API, which Firefox and Safari lack. */
function removeFilePickers() {
  delete window.showOpenFilePicker;
  delete window.showSaveFilePicker;
}

async function clickMenuItem(page, menuLabel, ...itemLabels) {
  await page.getByRole('menubar').getByText(menuLabel, { exact: true }).click();
  for (const label of itemLabels)
    await page.getByRole('menu').last().getByText(label, { exact: true }).click();
}

const readPickedFile = (page) =>
  page.evaluate(async () => (await (await showSaveFilePicker()).getFile()).text());

const isDraftStored = (page, expectedText) =>
  page.evaluate(async (expectedText) => {
    const toPromise = (request) =>
      new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await toPromise(indexedDB.open('keyval-store'));
    const storedValues = await toPromise(database.transaction('keyval').objectStore('keyval').getAll());
    return JSON.stringify(storedValues).includes(expectedText);
  }, expectedText);

test('opens the file argument, saves through its handle, and recovers the draft of a closed window', async ({
  openWindow,
}) => {
  const firstWindow = await openWindow(stubFilePickers);
  expect(await firstWindow.getText()).toBe(FAN_RULE_BASE);
  await clickMenuItem(firstWindow.page, 'File', 'Save');
  await expect(firstWindow.page).toHaveTitle('picked.frb – Lacuna');
  expect(await readPickedFile(firstWindow.page)).toBe(FAN_RULE_BASE);

  await firstWindow.typeAtEnd('# unsaved');
  await expect.poll(() => isDraftStored(firstWindow.page, '# unsaved')).toBe(true);
  // A second window must not recover the draft of a window that is still open.
  const secondWindow = await openWindow(stubFilePickers);
  expect(await secondWindow.getText()).toBe(FAN_RULE_BASE);
  await secondWindow.page.close();

  const unloadDialog = firstWindow.page.waitForEvent('dialog');
  await firstWindow.page.close({ runBeforeUnload: true });
  await Promise.all([firstWindow.page.waitForEvent('close'), (await unloadDialog).accept()]);

  const recoveredWindow = await openWindow(stubFilePickers);
  expect(await recoveredWindow.getText()).toBe(`${FAN_RULE_BASE}# unsaved`);
  await recoveredWindow.page.keyboard.press('ControlOrMeta+S');
  await expect(recoveredWindow.page).toHaveTitle('picked.frb – Lacuna');
  expect(await readPickedFile(recoveredWindow.page)).toBe(`${FAN_RULE_BASE}# unsaved`);
});

test('without the file picker API, files open by upload and save by download', async ({
  openWindow,
  tempDirectory,
}) => {
  const window = await openWindow(removeFilePickers);
  const { page } = window;
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    clickMenuItem(page, 'File', 'Open…'),
  ]);
  await chooser.setFiles(tempDirectory.writeFile('windows.frb', '# one\r\n'));
  await expect(page).toHaveTitle('windows.frb – Lacuna');
  await window.typeAtEnd('# two\n');
  const [download] = await Promise.all([page.waitForEvent('download'), clickMenuItem(page, 'File', 'Save')]);
  expect(download.suggestedFilename()).toBe('windows.frb');
  expect(readFileSync(await download.path(), 'utf8')).toBe('# one\r\n# two\r\n');
});

test('every command of the native menus is in the menu bar', async ({ openWindow }) => {
  const window = await openWindow(stubFilePickers);
  const { page } = window;
  for (const { label, groups } of createMenus({ recent: [], examples: [], checkedCommands: [] }, false)) {
    await clickMenuItem(page, label);
    const labels = groups.flat().flatMap((entry) => entry.label ?? []);
    await expect(page.getByRole('menu').locator('.truncate')).toHaveText(labels);
    if (label === 'File') await window.expectAccessible('the File menu');
    await page.keyboard.press('Escape');
  }
  await clickMenuItem(page, 'File', 'Open Example');
  await page.getByRole('menuitem', { name: 'sport.frb' }).click();
  await expect(page).toHaveTitle('sport.frb – Lacuna');
});
