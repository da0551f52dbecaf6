// A fake of the subset of the `electron` module that the main process uses, type-checked against Electron's
// typings.
import { EventEmitter } from 'node:events';
import { tmpdir } from 'node:os';
import type { App, Dialog, IpcMain, MenuItemConstructorOptions, Protocol, Screen, Session } from 'electron';
import { appEvents, emitCancelable, FakeBrowserWindow } from './browser-window';

export const requestHandlers = new Map<string, Parameters<IpcMain['handle']>[1]>();
export const schemeHandlers = new Map<string, Parameters<Protocol['handle']>[1]>();

let isReady = false;
const ready = new Promise<void>((resolve) => appEvents.once('ready', resolve)).then(
  () => void (isReady = true),
);
const paths = new Map<string, string>();

function assertReadyState(expectedReady: boolean, apiName: string): void {
  if (isReady !== expectedReady)
    throw new Error(`${apiName} must be called ${expectedReady ? 'after' : 'before'} ready.`);
}

const app = Object.assign(appEvents, {
  isPackaged: false,
  whenReady: () => ready,
  getPath: (name) => paths.get(name) ?? tmpdir(),
  setPath: (name, path) => void paths.set(name, path),
  addRecentDocument: () => undefined,
  clearRecentDocuments: () => undefined,
  requestSingleInstanceLock(data) {
    if (!process.env.FAKE_ELECTRON_SECOND_INSTANCE) return true;
    process.stdout.write(JSON.stringify(data));
    return false;
  },
  quit() {
    if (emitCancelable(appEvents, 'before-quit')) return;
    for (const window of FakeBrowserWindow.getAllWindows()) window.close();
    if (FakeBrowserWindow.getAllWindows().length === 0) setImmediate(() => process.exit(0));
  },
} satisfies Partial<App>);

const protocol = {
  registerSchemesAsPrivileged: () => assertReadyState(false, 'registerSchemesAsPrivileged'),
  handle(scheme, handler) {
    assertReadyState(true, 'protocol.handle');
    schemeHandlers.set(scheme, handler);
  },
} satisfies Partial<Protocol>;

const defaultSession = Object.assign(new EventEmitter(), {
  setPermissionRequestHandler: () => undefined,
  setPermissionCheckHandler: () => undefined,
  setSpellCheckerLanguages: () => undefined,
  webRequest: { onBeforeRequest: () => undefined } as Pick<Session['webRequest'], 'onBeforeRequest'>,
} satisfies Partial<Record<keyof Session, unknown>>);

const display = { workArea: { x: 0, y: 0, width: 1920, height: 1080 } } as Electron.Display;

interface FakeMenu {
  items: (Omit<MenuItemConstructorOptions, 'submenu'> & { submenu?: FakeMenu })[];
}

let applicationMenu: FakeMenu | null = null;

function buildFromTemplate(template: MenuItemConstructorOptions[]): FakeMenu {
  const items = template.map(({ submenu, ...item }) => ({
    enabled: true,
    ...item,
    submenu: Array.isArray(submenu) ? buildFromTemplate(submenu) : undefined,
  }));
  return { items };
}

export const electronModule = {
  app,
  protocol,
  BrowserWindow: FakeBrowserWindow,
  session: { defaultSession },
  nativeTheme: { shouldUseDarkColors: false },
  ipcMain: {
    handle: (channel, handler) => void requestHandlers.set(channel, handler),
  } satisfies Partial<IpcMain>,
  screen: { getPrimaryDisplay: () => display, getDisplayMatching: () => display } satisfies Partial<Screen>,
  // Tests install their dialog stubs here, as they do on real Electron.
  dialog: {} satisfies Partial<Dialog>,
  Menu: {
    buildFromTemplate,
    setApplicationMenu: (menu: FakeMenu) => void (applicationMenu = menu),
    getApplicationMenu: () => applicationMenu,
  },
} satisfies Partial<Record<keyof typeof import('electron'), unknown>>;
