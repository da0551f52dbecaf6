import { existsSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { app, dialog, type BrowserWindow } from 'electron';
import type { FileFilter } from '../shared/app/host';
import { getPreferences, updatePreferences } from './storage';

const ALL_FILES_FILTER: FileFilter = { name: 'All files', extensions: ['*'] };

const getLastDirectory = (): string => getPreferences().folder ?? app.getPath('documents');

/** Returns the path that the user selects, or `undefined` on Cancel. */
export async function showOpenDialog(
  window: BrowserWindow,
  fileFilters: FileFilter[],
): Promise<string | undefined> {
  const { canceled, filePaths } = await dialog.showOpenDialog(window, {
    defaultPath: getLastDirectory(),
    filters: [...fileFilters, ALL_FILES_FILTER],
    properties: ['openFile'],
  });
  if (canceled) return undefined;
  updatePreferences({ folder: dirname(filePaths[0]) });
  return filePaths[0];
}

/**
 * Returns the path that the user selects, or `undefined` on Cancel. The path always has an extension of
 * `fileFilters`, which defaults to the extension of `suggestedName`.
 */
export async function showSaveDialog(
  window: BrowserWindow,
  suggestedName: string,
  fileFilters?: FileFilter[],
): Promise<string | undefined> {
  const suggestedExtension = extname(suggestedName).slice(1);
  const filters = fileFilters ?? [
    { name: `${suggestedExtension.toUpperCase()} file`, extensions: [suggestedExtension] },
  ];
  const { canceled, filePath } = await dialog.showSaveDialog(window, {
    defaultPath: join(getLastDirectory(), basename(suggestedName)),
    filters,
    properties: ['showOverwriteConfirmation', 'createDirectory'],
  });
  if (canceled) return undefined;
  updatePreferences({ folder: dirname(filePath) });
  const selectedExtension = extname(filePath).slice(1).toLowerCase();
  if (filters.some(({ extensions }) => extensions.includes(selectedExtension))) return filePath;
  // The Linux dialog appends no extension, so it has not confirmed overwriting `pathWithExtension`.
  const pathWithExtension = `${filePath}.${suggestedExtension}`;
  return existsSync(pathWithExtension)
    ? showSaveDialog(window, pathWithExtension, fileFilters)
    : pathWithExtension;
}
