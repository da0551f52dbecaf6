import { join } from 'node:path';
import { app } from 'electron';
import * as z from 'zod/mini';
import { registerScheme, registerSchemeHandler } from './app-scheme';
import { getFileArgument } from './command-line';
import { createFileRequestHandlers } from './file-requests';
import { registerIpcHandlers } from './ipc';
import { openMainWindow, type MainWindow } from './main-window';
import { blockNavigation, restrictSession } from './security';

const BUILD_DIRECTORY = join(__dirname, '..');
const SECOND_INSTANCE_DATA_SCHEMA = z.object({ path: z.optional(z.string()) });

function startApp(initialPath: string | undefined): void {
  let mainWindow: MainWindow | undefined;
  const activateWindow = (path?: string): void => {
    if (mainWindow) mainWindow.activate(path);
    else initialPath = path ?? initialPath;
  };

  registerScheme();
  blockNavigation();
  app.on('open-file', (event, path) => {
    event.preventDefault();
    activateWindow(path);
  });
  // Chromium reorders a second instance's arguments, so that instance resolves its file path and sends it in
  // `data`.
  app.on('second-instance', (_event, _argv, _workingDirectory, data) =>
    activateWindow(SECOND_INSTANCE_DATA_SCHEMA.safeParse(data).data?.path),
  );
  // The main window quits the app itself, after pending draft writes finish.
  app.on('window-all-closed', () => undefined);

  void app.whenReady().then(() => {
    restrictSession();
    registerSchemeHandler(join(BUILD_DIRECTORY, 'renderer'));
    mainWindow = openMainWindow(BUILD_DIRECTORY, initialPath);
    registerIpcHandlers(mainWindow.window.webContents, {
      ...mainWindow.requestHandlers,
      ...createFileRequestHandlers(mainWindow.window),
    });
  });
}

if (process.env.LACUNA_USER_DATA) app.setPath('userData', process.env.LACUNA_USER_DATA);
const filePath = getFileArgument(process.argv, app.isPackaged);
// A single instance owns the draft and the preferences. A second instance sends its file path to the first
// and quits.
if (app.requestSingleInstanceLock(filePath ? { path: filePath } : {})) startApp(filePath);
else app.quit();
