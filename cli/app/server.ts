// The HTTP server of the browser fallback. It binds to loopback and serves only the built renderer and, once,
// a file named on the command line (the handover).
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { createServer, type IncomingMessage, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename, join } from 'node:path';
import {
  NOT_FOUND,
  createStaticResponse,
  serveStaticFile,
  type StaticResponse,
} from '../../electron/static-files';
import { HANDOVER_PATH } from '../../shared/app/handover';

const LOOPBACK_ADDRESS = '127.0.0.1';
const TOKEN_PATTERN = /^[\da-f-]{36}$/;

export const getServerUrl = (port: number): string => `http://${LOOPBACK_ADDRESS}:${port}/`;

/**
 * Writes an owner-only copy of `bytes` to `handoverDirectory`, which all of this user's servers read. Returns
 * the URL fragment that identifies the copy.
 */
export async function createHandover(
  handoverDirectory: string,
  filePath: string,
  bytes: Uint8Array,
): Promise<string> {
  const token = randomUUID();
  await mkdir(handoverDirectory, { recursive: true, mode: 0o700 });
  await writeFile(join(handoverDirectory, token), bytes, { mode: 0o600 });
  return `#${new URLSearchParams({ token, name: basename(filePath) })}`;
}

/** Responds with the handover file for `token`, and deletes that file. */
async function consumeHandover(handoverDirectory: string, token: string): Promise<StaticResponse> {
  const bytes =
    TOKEN_PATTERN.test(token) && (await readFile(join(handoverDirectory, token)).catch(() => undefined));
  if (!bytes) return NOT_FOUND;
  await rm(join(handoverDirectory, token), { force: true });
  return createStaticResponse(bytes, '');
}

/** Starts listening on `port`. Returns `undefined` if the port is in use or reserved. */
export async function startServer(
  staticRoot: string,
  handoverDirectory: string,
  port: number,
): Promise<Server | undefined> {
  async function handleRequest({ method, headers, url = '/' }: IncomingMessage): Promise<StaticResponse> {
    // Guards against DNS rebinding: another site can resolve its name to this address, but its requests then
    // have that name as Host.
    const isAllowedHost = [LOOPBACK_ADDRESS, 'localhost'].includes(headers.host?.replace(/:\d+$/, '') ?? '');
    if (!isAllowedHost || (method !== 'GET' && method !== 'HEAD')) return NOT_FOUND;
    const [pathname] = url.split('?');
    if (pathname.startsWith(HANDOVER_PATH))
      return consumeHandover(handoverDirectory, pathname.slice(HANDOVER_PATH.length));
    return serveStaticFile(staticRoot, pathname);
  }

  const server = createServer(async (request, response) => {
    const { status, headers, body } = await handleRequest(request).catch(() => NOT_FOUND);
    response.writeHead(status, headers).end(body);
  });
  try {
    await once(server.listen(port, LOOPBACK_ADDRESS), 'listening');
    return server;
  } catch (error) {
    // Windows reports EACCES for reserved ports.
    if (['EADDRINUSE', 'EACCES'].includes((error as NodeJS.ErrnoException).code ?? '')) return undefined;
    throw error;
  }
}

export const getServerPort = (server: Server): number => (server.address() as AddressInfo).port;
