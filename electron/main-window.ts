import { join } from 'node:path';
import { app, BrowserWindow, nativeTheme, screen } from 'electron';
import { CHANNELS } from '../shared/app/bridge';
import type { HostEvent, HostRequests } from '../shared/app/host';
import { allowFile, getAllowedPath } from './allowed-files';
import { WINDOW_URL } from './app-scheme';
import { waitForDraftWrites, readDraftFile, getPreferences, updatePreferences } from './storage';
import { setNativeMenu } from './native-menu';
import { fitWindowBounds } from './window-bounds';
import { SECURE_WEB_PREFERENCES } from './security';

export type WindowRequestHandlers = Pick<
  HostRequests,
  'launch' | 'setWindowState' | 'setMenuState' | 'runNativeEdit' | 'close'
>;

export interface MainWindow {
  window: BrowserWindow;
  requestHandlers: WindowRequestHandlers;
  /** Restores and focuses the window, and opens `path` if it is provided. */
  activate(path?: string): void;
}

function createWindow(buildDirectory: string): BrowserWindow {
  const { bounds, maximised } = getPreferences();
  const display = bounds ? screen.getDisplayMatching(bounds) : screen.getPrimaryDisplay();
  const window = new BrowserWindow({
    ...fitWindowBounds(display.workArea, bounds),
    minWidth: 900,
    minHeight: 560,
    title: 'Lacuna',
    icon: join(buildDirectory, 'renderer/icon.png'),
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#181b21' : '#ffffff',
    webPreferences: { ...SECURE_WEB_PREFERENCES, preload: join(buildDirectory, 'preload/preload.cjs') },
  });
  if (maximised) window.maximize();
  window.on('close', () =>
    updatePreferences({ bounds: window.getNormalBounds(), maximised: window.isMaximized() }),
  );
  return window;
}

/** Creates the main window and loads the renderer, which opens `initialPath` at launch. */
export function openMainWindow(buildDirectory: string, initialPath?: string): MainWindow {
  const window = createWindow(buildDirectory);
  const webContents = window.webContents;
  let pendingPath = initialPath;
  let isRendererListening = false;
  let isResponsive = true;
  let hasUnsavedChanges = false;

  const sendEvent = (event: HostEvent): void => webContents.send(CHANNELS.event, event);

  window.on('unresponsive', () => (isResponsive = false));
  window.on('responsive', () => (isResponsive = true));
  window.on('close', (event) => {
    // An unresponsive renderer must not block closing. Its draft remains for the next launch.
    if (!hasUnsavedChanges || !isRendererListening || !isResponsive) return;
    event.preventDefault();
    sendEvent({ kind: 'close-requested' });
  });
  // Quit on macOS too. This also resumes a quit that the unsaved-changes prompt interrupted.
  window.on('closed', () => void waitForDraftWrites().then(() => app.quit()));
  webContents.on('render-process-gone', () => {
    // Do not reload a renderer that crashed before launch, because it would crash again.
    if (isRendererListening && !window.isDestroyed()) webContents.reload();
    isRendererListening = false;
    isResponsive = true;
  });

  const requestHandlers: WindowRequestHandlers = {
    async launch() {
      const draft = await readDraftFile();
      if (draft?.file) allowFile(draft.file.id);
      const file = pendingPath ? allowFile(pendingPath) : undefined;
      pendingPath = undefined;
      isRendererListening = true;
      return { draft, file };
    },
    async setWindowState(state) {
      hasUnsavedChanges = state.edited;
      window.setTitle(state.title);
      if (process.platform !== 'darwin') return;
      window.setDocumentEdited(hasUnsavedChanges);
      window.setRepresentedFilename(state.file ? getAllowedPath(state.file.id) : '');
    },
    setMenuState: async (state) =>
      setNativeMenu(state, (action) => sendEvent({ kind: 'command', ...action })),
    runNativeEdit: async (action) => webContents[action](),
    async close() {
      hasUnsavedChanges = false;
      window.close();
    },
  };

  void requestHandlers.setMenuState({ recent: [], examples: [], checkedCommands: [] });
  void window.loadURL(WINDOW_URL);

  return {
    window,
    requestHandlers,
    activate(path) {
      if (window.isDestroyed()) return;
      if (window.isMinimized()) window.restore();
      window.focus();
      if (!path) return;
      if (isRendererListening) sendEvent({ kind: 'open', file: allowFile(path) });
      else pendingPath = path;
    },
  };
}
