import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

/**
 * Decodes `bytes` as UTF-8 if they are valid UTF-8; or else in the encoding that their byte order mark
 * specifies; or else as Windows-1252. The byte order mark is removed.
 */
export function decodeText(bytes: Uint8Array): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return legacyHookDecode(bytes, 'windows-1252');
  }
}
