// The IPC protocol between Electron's main process and the renderer.
import type { FileReference, HostEvent, HostRequests } from './host';

export const CHANNELS = { request: 'lacuna:request', event: 'lacuna:event' } as const;

/** Name of the global under which the preload script exposes the bridge. */
export const BRIDGE_NAME = 'lacunaBridge';

/** Errors are returned as data, because IPC discards a thrown error's type and prefixes its message. */
export type IpcReply<Value> = { value: Value } | { errorMessage: string };

export interface MainRequests extends HostRequests {
  /** Sent only by the preload script, with the path of a file from a real drop event. */
  allowDroppedFile(path: string): Promise<FileReference>;
}

export const HOST_REQUEST_NAMES = [
  'pickFile',
  'exportFile',
  'exportPdf',
  'chooseDocument',
  'chooseDestination',
  'readFile',
  'writeFile',
  'getFileVersion',
  'getRecentFiles',
  'setRecentFiles',
  'storeDraft',
  'launch',
  'setWindowState',
  'setMenuState',
  'runNativeEdit',
  'close',
] as const satisfies (keyof HostRequests)[];

export interface Bridge {
  requests: Record<keyof HostRequests, (...args: unknown[]) => Promise<IpcReply<unknown>>>;
  registerDroppedFile(file: File): Promise<IpcReply<FileReference>>;
  onEvent(listener: (event: HostEvent) => void): void;
}
