import { contextBridge, ipcRenderer, webUtils } from 'electron';
import {
  BRIDGE_NAME,
  CHANNELS,
  HOST_REQUEST_NAMES,
  type Bridge,
  type MainRequests,
} from '../shared/app/bridge';
import type { HostEvent } from '../shared/app/host';

function createInvoker(
  name: keyof MainRequests,
): (...args: unknown[]) => ReturnType<typeof ipcRenderer.invoke> {
  return (...args: unknown[]) => ipcRenderer.invoke(CHANNELS.request, name, args);
}

const bridge: Bridge = {
  requests: Object.fromEntries(
    HOST_REQUEST_NAMES.map((name) => [name, createInvoker(name)]),
  ) as Bridge['requests'],
  // A File constructed by the renderer has no path, so the renderer cannot add an arbitrary path to the
  // allowlist.
  registerDroppedFile: (file) => createInvoker('allowDroppedFile')(webUtils.getPathForFile(file)),
  onEvent(listener) {
    ipcRenderer.on(CHANNELS.event, (_sender, event: HostEvent) => listener(event));
  },
};

contextBridge.exposeInMainWorld(BRIDGE_NAME, bridge);
