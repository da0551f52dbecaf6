// The fake Electron has three components: the main bundle in a separate Node process, the preload bundle in a
// Chromium page, and the test process, which relays between them. Every message is structured-cloned.
import type { Serializable } from 'node:child_process';
import type { EventEmitter } from 'node:events';
import type { Endpoint } from 'comlink';

/** RPC methods that the main process calls to control Chromium pages. */
export interface ChromiumApi {
  load(windowId: number, url: string, preloadPath: string | undefined, size: Size): Promise<void>;
  send(windowId: number, channel: string, args: unknown[]): Promise<void>;
  execEditCommand(windowId: number, action: string): Promise<void>;
  printToPdf(windowId: number): Promise<Uint8Array>;
  close(windowId: number): Promise<void>;
}

/** RPC methods that the pages and the test call on the main process. */
export interface MainProcessApi {
  start(port: number): Promise<number>;
  invoke(windowId: number, url: string, channel: string, args: unknown[]): Promise<unknown>;
  evaluate(source: string, argument: unknown): Promise<unknown>;
  emit(windowId: number, event: string): void;
}

interface Size {
  width: number;
  height: number;
}

interface IpcChannel extends EventEmitter {
  connected: boolean;
  send?(message: Serializable): boolean;
}

/** Adapts a Node IPC `channel` to a Comlink endpoint. */
export function createEndpoint(channel: IpcChannel): Endpoint {
  const events = new EventTarget();
  channel.on('message', (data) => events.dispatchEvent(new MessageEvent('message', { data })));
  return {
    postMessage: (message) => void (channel.connected && channel.send?.(message)),
    addEventListener: (type, listener) => events.addEventListener(type, listener),
    removeEventListener: (type, listener) => events.removeEventListener(type, listener),
  };
}

/** Maps app://name/ to http://name.localhost:port/, because Chromium has no app:// scheme. */
export const toHttpUrl = (url: string, port: number): string =>
  url.replace(/^app:\/\/([^/]+)/, `http://$1.localhost:${port}`);

export const toAppUrl = (url: string): string => url.replace(/^http:\/\/([^/]+)\.localhost:\d+/, 'app://$1');
