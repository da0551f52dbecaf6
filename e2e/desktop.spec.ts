import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from './support/fixture';

const sendRequest = (app, name, ...args) =>
  app.page.evaluate(([name, args]) => globalThis.lacunaBridge.requests[name](...args), [name, args]);

test('the renderer can access only user-picked files, and IPC requests with invalid arguments are rejected', async ({
  app,
  tempDirectory,
}) => {
  const unpickedPath = tempDirectory.writeFile('other.frb', '# not picked');
  const accessDenied = { errorMessage: 'Lacuna can use only files that you have picked.' };
  expect(await sendRequest(app, 'readFile', unpickedPath)).toEqual(accessDenied);
  expect(await sendRequest(app, 'writeFile', unpickedPath, new Uint8Array([1]))).toEqual(accessDenied);
  expect(await sendRequest(app, 'getFileVersion', unpickedPath)).toEqual(accessDenied);
  expect(await sendRequest(app, 'setRecentFiles', [unpickedPath])).toEqual(accessDenied);
  expect(
    await sendRequest(app, 'storeDraft', {
      name: 'a',
      text: '',
      file: { id: unpickedPath, name: 'a' },
    }),
  ).toEqual(accessDenied);
  expect(await sendRequest(app, 'readFile', 7)).toEqual({
    errorMessage: 'The arguments of readFile are not valid.',
  });
  const syntheticFileResult = await app.page.evaluate(
    (path) => globalThis.lacunaBridge.registerDroppedFile(new File([], path)),
    unpickedPath,
  );
  expect(syntheticFileResult.errorMessage).toContain('not a file on a disk');
  expect(readFileSync(unpickedPath, 'utf8')).toBe('# not picked');
});

test('the window is isolated and sandboxed, and blocks inline scripts and navigation', async ({
  app,
  pageErrors,
}) => {
  const { preferences, isNavigationAllowed } = await app.driver.evaluateInMain(({ BrowserWindow }) => {
    const { webContents } = BrowserWindow.getAllWindows()[0];
    let isNavigationAllowed = true;
    webContents.emit('will-navigate', { preventDefault: () => (isNavigationAllowed = false) });
    return { preferences: webContents.getLastWebPreferences(), isNavigationAllowed };
  });
  expect(preferences).toMatchObject({ contextIsolation: true, sandbox: true, nodeIntegration: false });
  expect(isNavigationAllowed).toBe(false);

  await app.page.evaluate(() => {
    document.head.append(Object.assign(document.createElement('script'), { text: 'window.ran = true' }));
  });
  expect(await app.page.evaluate('[typeof ran, typeof require, typeof process]')).toEqual(
    Array(3).fill('undefined'),
  );
  await expect.poll(() => pageErrors.join()).toContain('Content Security Policy');
  pageErrors.length = 0;
});

test('exports are written to the chosen path, and dialogs open in the last used directory', async ({
  app,
  tempDirectory,
}) => {
  expect(await sendRequest(app, 'exportFile', 'rows.csv', 'a,b')).toEqual({ value: undefined });
  await app.queueDialogPaths(tempDirectory.getPath('rows'), tempDirectory.getPath('report.pdf'));
  expect(await sendRequest(app, 'exportFile', 'rows.csv', 'a,b')).toEqual({ value: 'rows.csv' });
  expect(await sendRequest(app, 'exportPdf', 'report.pdf', '<h1>Report</h1>')).toEqual({
    value: 'report.pdf',
  });
  expect(readFileSync(tempDirectory.getPath('rows.csv'), 'utf8')).toBe('a,b');
  expect(readFileSync(tempDirectory.getPath('report.pdf'), 'latin1')).toMatch(/^%PDF-/);
  expect((await app.getDialogOptions()).at(-1).defaultPath).toBe(tempDirectory.getPath('report.pdf'));

  // The dialog returned "rows" and so never confirmed overwriting "rows.csv". It must be shown again.
  await app.queueDialogPaths(tempDirectory.getPath('rows'), undefined);
  await sendRequest(app, 'exportFile', 'rows.csv', 'replaced');
  expect(readFileSync(tempDirectory.getPath('rows.csv'), 'utf8')).toBe('a,b');
  expect(existsSync(tempDirectory.getPath('rows'))).toBe(false);
});

test('the window size, view and theme persist across launches', async ({ app, launchApp }) => {
  const size = { width: 1000, height: 640 };
  await app.driver.evaluateInMain(
    ({ BrowserWindow }, size) => BrowserWindow.getAllWindows()[0].setBounds(size),
    size,
  );
  await app.page.keyboard.press('ControlOrMeta+2');
  await app.clickMenuItem('View', 'Theme', 'Dark');
  await expect(app.page.locator('html')).toHaveAttribute('data-theme', 'dark');
  await app.requestClose();
  await app.driver.exited;

  const { driver, page } = await launchApp();
  expect(
    await driver.evaluateInMain(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getNormalBounds()),
  ).toMatchObject(size);
  await expect(page.getByRole('tab', { name: 'Table', exact: true })).toHaveAttribute(
    'aria-selected',
    'true',
  );
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
});

test('Edit > Undo applies to the focused text field, and otherwise to the editor', async ({ app }) => {
  const originalText = await app.getText();
  await app.clickMenuItem('File', 'New');
  const titleField = app.page.getByRole('dialog').getByLabel('Title');
  await titleField.pressSequentially('Frost');
  await app.clickMenuItem('Edit', 'Undo');
  await expect(titleField).not.toHaveValue('Frost');
  await app.clickDialogButton('Cancel');

  await app.typeAtEnd('#');
  await app.clickMenuItem('Edit', 'Undo');
  await expect.poll(() => app.getText()).toBe(originalText);
});
