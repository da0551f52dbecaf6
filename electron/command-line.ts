import { resolve } from 'node:path';

/**
 * Returns the absolute path of the file to open, if any. When `isPackaged` is false, the first positional
 * argument is the app itself and is skipped.
 */
export function getFileArgument(argv: readonly string[], isPackaged: boolean): string | undefined {
  const fileArgument = argv.slice(1).filter((argument) => !argument.startsWith('-'))[isPackaged ? 0 : 1];
  return fileArgument && resolve(fileArgument);
}
