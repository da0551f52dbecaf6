import { HOST_REQUEST_NAMES, type Bridge, type IpcReply } from '../../shared/app/bridge';
import type { Host, HostRequests } from '../../shared/app/host';

async function unwrapReply<Value>(pendingReply: Promise<IpcReply<Value>>): Promise<Value> {
  const reply = await pendingReply;
  if ('errorMessage' in reply) throw new Error(reply.errorMessage);
  return reply.value;
}

/** Returns a `Host` that forwards requests to Electron's main process through `bridge`. */
export function createDesktopHost(bridge: Bridge): Host {
  const requests = Object.fromEntries(
    HOST_REQUEST_NAMES.map((name) => [
      name,
      (...args: unknown[]) => unwrapReply(bridge.requests[name](...args)),
    ]),
  ) as Record<keyof HostRequests, unknown> as HostRequests;
  return {
    ...requests,
    kind: 'desktop',
    registerDroppedFile: (item) =>
      unwrapReply(bridge.registerDroppedFile(item.getAsFile() ?? new File([], ''))),
    onEvent: bridge.onEvent,
  };
}
