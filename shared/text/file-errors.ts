const MESSAGES_BY_CODE: Record<string, string> = {
  ENOENT: 'There is no such file or folder. Check the name.',
  ENOTDIR: 'Part of this path is not a folder. Check the name.',
  EISDIR: 'This is a folder. Name a file.',
  EACCES: 'Permission was refused. Check who may use this file and its folder.',
  EPERM: 'Permission was refused. Check who may use this file, and that no other program has it open.',
  EBUSY: 'Another program is using this file. Close it there and try again.',
  EROFS: 'This disk is read-only. Choose another place.',
  ENOSPC: 'The disk is full. Free some space or choose another place.',
  EDQUOT: 'Your share of the disk is full. Free some space or choose another place.',
  EFBIG: 'The file has grown larger than is allowed here. Choose another place.',
  ENAMETOOLONG: 'This name is too long. Choose a shorter one.',
};

/** Returns a user-facing message for a known system error code, or else the message of `error`. */
export function explainFileError(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return ('code' in error && MESSAGES_BY_CODE[String(error.code)]) || error.message;
}
