import { once } from 'node:events';
import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { createServer, get } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { LACUNA_PATH, runLacuna, createTempDirectory } from '../testing/run-lacuna';
import { findElectron } from './executables';
import { getServerPort } from './server';
import { startLacuna } from './testing/start-lacuna';

async function startApp(args, directory = createTempDirectory(), env = {}) {
  const app = await startLacuna([process.execPath, LACUNA_PATH, ...args], directory, env);
  onTestFinished(async () => void (await app.stop()));
  return app;
}

/** Starts a loopback server that never responds, and returns its port. */
async function startUnresponsiveServer() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => (server.closeAllConnections(), void server.close()));
  return getServerPort(server);
}

/** Unlike `fetch`, sends the path and the Host header in `options` without normalising them. */
async function getStatusCode(address, options) {
  const [response] = await once(get(address, options), 'response');
  return response.resume().statusCode;
}

test('the server serves the renderer with its content security policy, and 404 for all other requests', async () => {
  const { address } = await startApp(['--browser']);
  expect(address).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
  const page = await fetch(address);
  expect(await page.text()).toContain('<title>Lacuna</title>');
  expect(page.headers.get('content-security-policy')).toContain("default-src 'none'");

  const traversalPaths = [
    '/../cli/lacuna.js',
    '/%2e%2e/cli/lacuna.js',
    '/..%2f..%2fpackage.json',
    '/handover/../server-0',
  ];
  for (const path of [...traversalPaths, '/assets', '/%', '/%00'])
    expect(await getStatusCode(address, { path }), path).toBe(404);
  expect(await getStatusCode(address, { headers: { host: 'elsewhere.example' } })).toBe(404);
  expect(await getStatusCode(address, { method: 'POST' })).toBe(404);
});

test('a second launch reuses the first server, which serves the handover file once', async () => {
  const directory = createTempDirectory({ 'my rules.frb': '# mine' });
  const first = new URL((await startApp(['--browser'], directory)).address);
  const second = await startApp(['--browser', 'my rules.frb'], directory, { LACUNA_PORT: first.port });
  expect(await second.exited).toEqual([0, null]);

  const { origin, hash } = new URL(second.address);
  const fragment = new URLSearchParams(hash.slice(1));
  expect([origin, fragment.get('name')]).toEqual([first.origin, 'my rules.frb']);
  const fetchHandover = () => fetch(`${origin}/handover/${fragment.get('token')}`);
  expect(await (await fetchHandover()).text()).toBe('# mine');
  expect((await fetchHandover()).status).toBe(404);
});

test('a port in use by another program is skipped', async () => {
  const occupiedPort = await startUnresponsiveServer();
  const { address } = await startApp(['--browser'], undefined, { LACUNA_PORT: String(occupiedPort) });
  expect(Number(new URL(address).port)).toBeGreaterThan(occupiedPort);
});

test.skipIf(findElectron() || process.platform === 'win32')(
  'when the Electron download times out, one line reports it and a browser opens as an app window',
  async () => {
    const directory = createTempDirectory({ browser: '#!/bin/sh\necho "$@" > arguments\n' });
    chmodSync(join(directory, 'browser'), 0o755);
    const { lines, address } = await startApp([], directory, {
      DISPLAY: 'unused',
      ELECTRON_GET_USE_PROXY: '',
      ELECTRON_MIRROR: `http://127.0.0.1:${await startUnresponsiveServer()}/`,
      LACUNA_BROWSER: join(directory, 'browser'),
    });
    expect(lines[0]).toBe("Electron's binary can't be downloaded here, so Lacuna runs in a browser.");
    const argumentsPath = join(directory, 'arguments');
    await expect
      .poll(() => existsSync(argumentsPath) && readFileSync(argumentsPath, 'utf8'), { timeout: 20_000 })
      .toContain(`--app=${address} `);
  },
);

test('a misspelt command or a missing file opens nothing', () => {
  const cwd = createTempDirectory();
  expect(runLacuna(['infr', 'a.frb'], { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("'infr' is neither"),
  });
  expect(runLacuna(['a.frb'], { cwd })).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^a\.frb: There is no such file/),
  });
});
