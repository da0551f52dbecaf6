import type { ContextBridge, IpcRenderer, WebUtils } from 'electron';

export interface PageGlobals {
  invokeMainProcess(channel: string, args: unknown[]): Promise<unknown>;
  deliverIpcMessage(channel: string, args: unknown[]): void;
  droppedFilePath?: string;
}

/**
 * Runs the built preload bundle in the page with a fake `electron` module. This function is serialised, so it
 * cannot capture variables.
 */
export function runPreload(preload: (require: (name: string) => unknown) => void): void {
  if (window !== top) return;
  const pageGlobals = globalThis as unknown as PageGlobals;
  const listeners: [string, (...args: never[]) => void][] = [];
  pageGlobals.deliverIpcMessage = (channel, args) => {
    for (const [listenerChannel, listener] of listeners)
      if (listenerChannel === channel) Reflect.apply(listener, null, [{}, ...args]);
  };

  /**
   * Copies `value` as the context bridge does: functions are proxied, `File` objects pass by reference, and
   * all else is structured-cloned.
   */
  function cloneAcrossBridge(value: unknown): unknown {
    if (value instanceof File) return value;
    if (value instanceof Promise) return value.then(cloneAcrossBridge);
    if (typeof value === 'function')
      return (...args: unknown[]) => cloneAcrossBridge(value(...args.map(cloneAcrossBridge)));
    return structuredClone(value);
  }
  const wrapApi = (api: object): object =>
    Object.fromEntries(
      Object.entries(api).map(([name, member]) => [
        name,
        typeof member === 'object' ? wrapApi(member) : cloneAcrossBridge(member),
      ]),
    );

  const ipcRenderer = {
    invoke: (channel, ...args) => pageGlobals.invokeMainProcess(channel, args),
    on(channel, listener): IpcRenderer {
      listeners.push([channel, listener]);
      return this as IpcRenderer;
    },
  } satisfies Partial<IpcRenderer>;
  const contextBridge = {
    exposeInMainWorld: (name, api) => void Reflect.set(pageGlobals, name, wrapApi(api)),
  } satisfies Partial<ContextBridge>;
  const webUtils = {
    getPathForFile: (file) =>
      file.name && pageGlobals.droppedFilePath?.endsWith(file.name) ? pageGlobals.droppedFilePath : '',
  } satisfies WebUtils;

  preload((name) => {
    if (name !== 'electron') throw new Error(`A sandboxed preload script can't require ${name}.`);
    return { contextBridge, ipcRenderer, webUtils };
  });
}
