import { BRIDGE_NAME, type Bridge } from '../../shared/app/bridge';
import type { Host } from '../../shared/app/host';
import { createBrowserHost } from './browser/browser-host';
import { createDesktopHost } from './desktop-host';

const bridge: Bridge | undefined = Reflect.get(globalThis, BRIDGE_NAME);

/** Arguments must be plain data, because Vue's reactive proxies cannot be structured-cloned. */
export const host: Host = bridge ? createDesktopHost(bridge) : createBrowserHost();
