// Runs the built main bundle, with the fake module substituted for `electron`.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import type { AddressInfo } from 'node:net';
import { runInThisContext } from 'node:vm';
import { expose } from 'comlink';
import type { IpcMainInvokeEvent } from 'electron';
import { resolveProjectPath } from '../paths';
import { appEvents, endpoint, FakeBrowserWindow } from './browser-window';
import { electronModule, requestHandlers, schemeHandlers } from './electron-module';
import { toAppUrl, type MainProcessApi } from './rpc';

const require = createRequire(import.meta.url);
require.cache[require.resolve('electron')] = { exports: electronModule, loaded: true } as NodeJS.Module;
require(resolveProjectPath('out/main/main.cjs'));

const server = createServer(async (request, response) => {
  const url = toAppUrl(`http://${request.headers.host}${request.url}`);
  const appResponse =
    (await schemeHandlers.get('app')?.(new Request(url))) ?? new Response(null, { status: 502 });
  response.writeHead(appResponse.status, Object.fromEntries(appResponse.headers));
  response.end(new Uint8Array(await appResponse.arrayBuffer()));
});

const mainProcessApi: MainProcessApi = {
  async start(port) {
    await once(server.listen(port, '127.0.0.1'), 'listening');
    appEvents.emit('ready');
    return (server.address() as AddressInfo).port;
  },
  async invoke(windowId, url, channel, args) {
    const event = {
      sender: FakeBrowserWindow.fromId(windowId)?.webContents,
      senderFrame: { url, parent: null },
    };
    return requestHandlers.get(channel)?.(event as unknown as IpcMainInvokeEvent, ...args);
  },
  evaluate: async (source, argument) => runInThisContext(`(${source})`)(electronModule, argument),
  emit: (windowId, event) => void FakeBrowserWindow.fromId(windowId)?.webContents.emit(event),
};

expose(mainProcessApi, endpoint);
process.on('disconnect', () => process.exit(1));
process.send?.('listening');
