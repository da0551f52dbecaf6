import { EventEmitter } from 'node:events';
import { wrap } from 'comlink';
import type { BrowserWindow, BrowserWindowConstructorOptions, Rectangle, WebContents } from 'electron';
import { createEndpoint, type ChromiumApi } from './rpc';

export const endpoint = createEndpoint(process);
export const appEvents = new EventEmitter();
const chromium = wrap<ChromiumApi>(endpoint);

/** Emits the event `eventName` and returns true if a listener called `preventDefault`. */
export function emitCancelable(emitter: EventEmitter, eventName: string, ...args: unknown[]): boolean {
  let prevented = false;
  emitter.emit(eventName, { preventDefault: () => (prevented = true) }, ...args);
  return prevented;
}

type UsedContentsMembers =
  'send' | 'undo' | 'redo' | 'selectAll' | 'reload' | 'printToPDF' | 'setWindowOpenHandler';

class FakeWebContents extends EventEmitter implements Pick<WebContents, UsedContentsMembers> {
  constructor(private readonly window: FakeBrowserWindow) {
    super();
  }
  send = (channel: string, ...args: unknown[]): void => void chromium.send(this.window.id, channel, args);
  undo = (): void => void chromium.execEditCommand(this.window.id, 'undo');
  redo = (): void => void chromium.execEditCommand(this.window.id, 'redo');
  selectAll = (): void => void chromium.execEditCommand(this.window.id, 'selectAll');
  reload = (): void => void this.window.loadURL(this.window.url);
  printToPDF = async (): Promise<Buffer> => Buffer.from(await chromium.printToPdf(this.window.id));
  setWindowOpenHandler = (): void => undefined;
  /** Electron implements this method, but omits it from its typings. */
  getLastWebPreferences = (): unknown => this.window.options.webPreferences;
}

type UsedWindowMembers = Exclude<
  keyof FakeBrowserWindow & keyof BrowserWindow,
  keyof EventEmitter | 'webContents'
>;

const windows = new Map<number, FakeBrowserWindow>();
let lastWindowId = 0;

/** Fake `BrowserWindow` that forwards to a Chromium page over RPC. */
export class FakeBrowserWindow extends EventEmitter {
  static getAllWindows = (): FakeBrowserWindow[] => [...windows.values()];
  static fromId = (id: number): FakeBrowserWindow | null => windows.get(id) ?? null;

  readonly id = ++lastWindowId;
  readonly webContents: FakeWebContents = new FakeWebContents(this);
  url = '';
  private title = '';
  private bounds: Rectangle;
  private maximised = false;

  constructor(readonly options: BrowserWindowConstructorOptions) {
    super();
    const { x = 0, y = 0, width = 800, height = 600 } = options;
    this.bounds = { x, y, width, height };
    windows.set(this.id, this);
    emitCancelable(appEvents, 'web-contents-created', this.webContents);
  }

  loadURL(url: string): Promise<void> {
    this.url = url;
    const { width, height } = this.bounds;
    return chromium.load(this.id, url, this.options.webPreferences?.preload, { width, height });
  }

  close(): void {
    if (!emitCancelable(this, 'close')) this.destroy();
  }

  destroy(): void {
    windows.delete(this.id);
    void chromium.close(this.id);
    this.emit('closed');
    if (windows.size === 0) appEvents.emit('window-all-closed');
  }

  isDestroyed = (): boolean => !windows.has(this.id);
  getTitle = (): string => this.title;
  setTitle = (newTitle: string): void => void (this.title = newTitle);
  getNormalBounds = (): Rectangle => this.bounds;
  setBounds = (bounds: Partial<Rectangle>): void => void (this.bounds = { ...this.bounds, ...bounds });
  maximize = (): void => void (this.maximised = true);
  isMaximized = (): boolean => this.maximised;
  isMinimized = (): boolean => false;
  focus = (): void => undefined;
  setDocumentEdited = (): void => undefined;
  setRepresentedFilename = (): void => undefined;
}

FakeBrowserWindow satisfies new (
  options: BrowserWindowConstructorOptions,
) => Pick<BrowserWindow, UsedWindowMembers>;
