import { statSync } from 'node:fs';
import { UsageError } from '../messages';

/** Returns `device:inode` for a regular file, or else `undefined`. */
function getFileId(path: string): string | undefined {
  try {
    const stats = statSync(path, { bigint: true });
    return stats.isFile() ? `${stats.dev}:${stats.ino}` : undefined;
  } catch {
    // The error is reported later, when the file is opened.
    return undefined;
  }
}

/**
 * Throws a `UsageError` if `outputPath` is the same file as one of `inputPaths`, including through a link.
 */
export function assertOutputIsNotInput(outputPath: string | undefined, inputPaths: readonly string[]): void {
  const outputId = outputPath === undefined ? undefined : getFileId(outputPath);
  const overwrittenPath = outputId && inputPaths.find((inputPath) => getFileId(inputPath) === outputId);
  if (overwrittenPath)
    throw new UsageError(
      `The output would replace ${overwrittenPath}, which is being read. Choose another name.`,
    );
}
