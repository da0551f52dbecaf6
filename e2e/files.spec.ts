import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import { expect, test } from './support/fixture';
import { FAN_RULE_BASE, FAN_FCL } from './support/sample-rule-bases';

const readText = (path) => readFileSync(path, 'utf8');

test('the first launch shows an example, Save prompts for a path, and the next launch reopens that file', async ({
  app,
  launchApp,
  tempDirectory,
}) => {
  const exampleText = readText('examples/irrigation.frb');
  expect(await app.getText()).toBe(exampleText);
  await app.typeAtEnd('# edited');
  await expect.poll(() => app.getTitle()).toBe('● irrigation.frb – Lacuna');

  await app.queueDialogPaths(tempDirectory.getPath('field'));
  await app.page.keyboard.press('ControlOrMeta+S');
  await expect.poll(() => app.getTitle()).toBe('field.frb – Lacuna');
  expect(readText(tempDirectory.getPath('field.frb'))).toBe(`${exampleText}# edited`);

  await app.requestClose();
  await app.driver.exited;
  const relaunchedApp = await launchApp();
  expect(await relaunchedApp.getTitle()).toBe('field.frb – Lacuna');
  expect(await relaunchedApp.getText()).toBe(`${exampleText}# edited`);
});

test('files open by dialog, recent list, drop, second instance and double click', async ({
  launchApp,
  tempDirectory,
}) => {
  const [firstPath, pickedPath, droppedPath, secondInstancePath, doubleClickedPath] = [
    'first',
    'picked',
    'dropped',
    'second',
    'clicked',
  ].map((name) => tempDirectory.writeFile(`${name}.frb`, `# ${name}\n${FAN_RULE_BASE}`));
  const app = await launchApp(firstPath);
  const expectOpenFile = (name) => expect.poll(() => app.getText()).toBe(`# ${name}\n${FAN_RULE_BASE}`);
  await expectOpenFile('first');

  await app.queueDialogPaths(pickedPath);
  await app.clickMenuItem('File', 'Open…');
  await expectOpenFile('picked');
  await app.clickMenuItem('File', 'Open Recent', 'first.frb');
  await expectOpenFile('first');
  await app.dropFile(droppedPath);
  await expectOpenFile('dropped');
  await app.driver.runSecondInstance([secondInstancePath]);
  await expectOpenFile('second');
  await app.driver.evaluateInMain(
    ({ app }, path) => app.emit('open-file', { preventDefault() {} }, path),
    doubleClickedPath,
  );
  await expectOpenFile('clicked');

  rmSync(pickedPath);
  await app.clickMenuItem('File', 'Open Recent', 'picked.frb');
  await expect(
    app.page.getByText('picked.frb could not be opened. It has been moved or deleted.'),
  ).toBeVisible();
  await expectOpenFile('clicked');
});

test('opens files in each Notepad encoding, and preserves CRLF line endings on save', async ({
  launchApp,
  tempDirectory,
}) => {
  const text = `# Café at 20 °C\n${FAN_RULE_BASE}`;
  const crlfText = text.replaceAll('\n', '\r\n');
  const encodings = {
    ansi: Buffer.from(crlfText, 'latin1'),
    'utf-8': Buffer.from(crlfText),
    'utf-8-bom': Buffer.from(`\uFEFF${crlfText}`),
    'utf-16-le': Buffer.from(`\uFEFF${crlfText}`, 'utf16le'),
    'utf-16-be': Buffer.from(`\uFEFF${crlfText}`, 'utf16le').swap16(),
  };
  const app = await launchApp();
  for (const [name, bytes] of Object.entries(encodings)) {
    const path = tempDirectory.writeFile(`${name}.frb`, bytes);
    await app.queueDialogPaths(path);
    await app.clickMenuItem('File', 'Open…');
    await expect.poll(() => app.getTitle()).toBe(`${name}.frb – Lacuna`);
    expect(await app.getText()).toBe(text);
    await app.typeAtEnd('#\n');
    await app.clickMenuItem('File', 'Save');
    await expect.poll(() => readText(path)).toBe(`${crlfText}#\r\n`);
  }
});

test('saving replaces the file atomically, follows a symlink and preserves permissions', async ({
  launchApp,
  tempDirectory,
}) => {
  test.skip(process.platform === 'win32', 'Requires POSIX symlinks and permissions.');
  mkdirSync(tempDirectory.getPath('real'));
  const targetPath = tempDirectory.writeFile('real/fan.frb', FAN_RULE_BASE);
  chmodSync(targetPath, 0o640);
  symlinkSync(targetPath, tempDirectory.getPath('link.frb'));
  const originalStats = statSync(targetPath);

  const app = await launchApp(tempDirectory.getPath('link.frb'));
  await app.typeAtEnd('# more');
  await app.clickMenuItem('File', 'Save');
  await expect.poll(() => readText(targetPath)).toBe(`${FAN_RULE_BASE}# more`);
  expect(lstatSync(tempDirectory.getPath('link.frb')).isSymbolicLink()).toBe(true);
  expect(statSync(targetPath).mode).toBe(originalStats.mode);
  // A different inode shows that the file was replaced by a rename, so no partial write was ever visible.
  expect(statSync(targetPath).ino).not.toBe(originalStats.ino);
  expect(readdirSync(tempDirectory.getPath('real'))).toEqual(['fan.frb']);
});

test('a failed save reports the cause and retains the unsaved text', async ({ launchApp, tempDirectory }) => {
  const path = tempDirectory.writeFile('fan.frb', FAN_RULE_BASE);
  chmodSync(path, 0o444);
  const app = await launchApp(path);
  await app.typeAtEnd('# more');
  await app.clickMenuItem('File', 'Save');
  await expect(app.page.getByRole('dialog', { name: 'fan.frb was not saved' })).toContainText('read-only');

  await app.queueDialogPaths(tempDirectory.getPath('unplugged/copy.frb'), tempDirectory.getPath('copy.frb'));
  await app.clickDialogButton('Save As…');
  await expect(app.page.getByRole('dialog', { name: 'copy.frb was not saved' })).toContainText(
    'no such file or folder',
  );
  expect(await app.getTitle()).toBe('● fan.frb – Lacuna');
  await app.clickDialogButton('Save As…');
  await expect.poll(() => app.getTitle()).toBe('copy.frb – Lacuna');
  expect(readText(tempDirectory.getPath('copy.frb'))).toBe(`${FAN_RULE_BASE}# more`);
  expect(readText(path)).toBe(FAN_RULE_BASE);
  expect(existsSync(tempDirectory.getPath('unplugged'))).toBe(false);
});

test('an imported file opens as an unsaved document, and its source is never overwritten', async ({
  launchApp,
  tempDirectory,
}) => {
  const sourcePath = tempDirectory.writeFile('fan.fcl', FAN_FCL);
  const app = await launchApp(sourcePath);
  await expect.poll(() => app.getTitle()).toBe('● fan.frb – Lacuna');
  await app.clickDialogButton('Done');
  await app.queueDialogPaths(sourcePath);
  await app.clickMenuItem('File', 'Save');
  await expect.poll(() => app.getTitle()).toBe('fan.fcl.frb – Lacuna');
  expect(readText(`${sourcePath}.frb`)).toContain('if Heat is Hot then Fan is Fast');
  expect(readText(sourcePath)).toBe(FAN_FCL);
});

test('an externally modified file is reloaded only if there are no unsaved edits', async ({
  launchApp,
  tempDirectory,
}) => {
  const path = tempDirectory.writeFile('fan.frb', FAN_RULE_BASE);
  const app = await launchApp(path);
  tempDirectory.writeFile('fan.frb', `# external\n${FAN_RULE_BASE}`);
  await expect.poll(() => app.getText()).toBe(`# external\n${FAN_RULE_BASE}`);
  await expect.poll(() => app.getTitle()).toBe('fan.frb – Lacuna');

  await app.typeAtEnd('# edited');
  const editedText = `# external\n${FAN_RULE_BASE}# edited`;
  tempDirectory.writeFile('fan.frb', `# external again\n${FAN_RULE_BASE}`);
  await expect(app.page.getByText('Your own edits are still here')).toBeVisible();
  expect(await app.getText()).toBe(editedText);

  await app.clickMenuItem('File', 'Save');
  await app.clickDialogButton('Cancel');
  await app.clickMenuItem('File', 'Save');
  await app.clickDialogButton('Load its version');
  await expect.poll(() => app.getText()).toBe(`# external again\n${FAN_RULE_BASE}`);
  await app.clickMenuItem('Edit', 'Undo');
  await expect.poll(() => app.getText()).toBe(editedText);

  tempDirectory.writeFile('fan.frb', '# a third time');
  await app.clickMenuItem('File', 'Save');
  await expect(app.page.getByRole('dialog', { name: 'fan.frb has changed on the disk' })).toBeVisible();
  expect(readText(path)).toBe('# a third time');
  await app.clickDialogButton('Overwrite');
  await expect.poll(() => readText(path)).toBe(editedText);

  rmSync(path);
  await expect.poll(() => app.getTitle()).toBe('● fan.frb – Lacuna');
  await app.clickMenuItem('File', 'Save');
  await expect.poll(() => existsSync(path) && readText(path)).toBe(editedText);
});
