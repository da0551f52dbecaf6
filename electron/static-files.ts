// Serves the built renderer, for both Electron's app:// scheme and the browser fallback's HTTP server.
import { readFile } from 'node:fs/promises';
import { extname, join, sep } from 'node:path';

const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  // Monaco needs inline styles, and draws its error underlines with data: images.
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  "font-src 'self'",
  "worker-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

const MIME_TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.ttf': 'font/ttf',
  '.woff2': 'font/woff2',
};

export interface StaticResponse {
  status: number;
  headers: Record<string, string>;
  body: Uint8Array<ArrayBuffer> | string;
}

export const NOT_FOUND: StaticResponse = { status: 404, headers: {}, body: 'Not found' };

/** Returns a 200 response with security headers and the MIME type of `extension`. */
export function createStaticResponse(
  body: StaticResponse['body'],
  extension: string,
  policy = CONTENT_SECURITY_POLICY,
): StaticResponse {
  const headers = {
    'Content-Type': MIME_TYPES[extension] ?? 'application/octet-stream',
    'Content-Security-Policy': policy,
    'X-Content-Type-Options': 'nosniff',
    'Cross-Origin-Resource-Policy': 'same-origin',
    'Cache-Control': 'no-cache',
  };
  return { status: 200, headers, body };
}

/**
 * Returns the file at the percent-encoded `pathname`, or `NOT_FOUND` if it is unreadable or outside
 * `rootDirectory`.
 */
export async function serveStaticFile(rootDirectory: string, pathname: string): Promise<StaticResponse> {
  try {
    const path = join(rootDirectory, pathname === '/' ? 'index.html' : decodeURIComponent(pathname));
    if (!path.startsWith(join(rootDirectory, sep))) return NOT_FOUND;
    return createStaticResponse(await readFile(path), extname(path));
  } catch {
    return NOT_FOUND;
  }
}
