// The renderer is served from app://, because file:// cannot send a content security policy and exposes every
// local file.
import { protocol } from 'electron';
import { NOT_FOUND, createStaticResponse, serveStaticFile, type StaticResponse } from './static-files';

const SCHEME = 'app';
const WINDOW_HOST = 'lacuna';
const PRINT_HOST = 'print';
const PRINT_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:";

export const WINDOW_URL = `${SCHEME}://${WINDOW_HOST}/`;

const printPagesByPath = new Map<string, string>();
let printPageCount = 0;

/** Must run before the app is ready. */
export function registerScheme(): void {
  const privileges = { standard: true, secure: true, supportFetchAPI: true, codeCache: true };
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges }]);
}

/**
 * Handles app:// requests: static files from `rootDirectory`, and the pages registered by `servePrintPage`.
 */
export function registerSchemeHandler(rootDirectory: string): void {
  const resolveRequest = async ({ host, pathname }: URL): Promise<StaticResponse> => {
    if (host === WINDOW_HOST) return serveStaticFile(rootDirectory, pathname);
    const page = host === PRINT_HOST ? printPagesByPath.get(pathname) : undefined;
    return page === undefined ? NOT_FOUND : createStaticResponse(page, '.html', PRINT_POLICY);
  };
  protocol.handle(SCHEME, async (request) => {
    const { body, ...responseInit } = await resolveRequest(new URL(request.url));
    return new Response(body, responseInit);
  });
}

/**
 * Serves `html` at a temporary URL until the result is disposed. The page can run no scripts and load no
 * external resources.
 */
export function servePrintPage(html: string): { url: string } & Disposable {
  const pathname = `/page-${++printPageCount}`;
  printPagesByPath.set(pathname, html);
  return {
    url: `${SCHEME}://${PRINT_HOST}${pathname}`,
    [Symbol.dispose]: () => printPagesByPath.delete(pathname),
  };
}

/**
 * True if `url` has the renderer's origin. Compares protocol and host, because Node gives every custom scheme
 * the origin "null".
 */
export function isWindowUrl(url: string): boolean {
  const parsed = URL.parse(url);
  return parsed?.protocol === `${SCHEME}:` && parsed.host === WINDOW_HOST;
}
