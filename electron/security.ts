import { app, session, type WebPreferences } from 'electron';
import { isWindowUrl } from './app-scheme';

/** The editor's context menu needs the clipboard. */
const ALLOWED_PERMISSIONS = ['clipboard-read', 'clipboard-sanitized-write'];
const LOCAL_URL_PATTERN = /^(app|data|blob):/;

export const SECURE_WEB_PREFERENCES: WebPreferences = {
  contextIsolation: true,
  sandbox: true,
  nodeIntegration: false,
  webviewTag: false,
  spellcheck: false,
};

/** Prevents all web contents from navigating or opening windows. */
export function blockNavigation(): void {
  app.on('web-contents-created', (_event, contents) => {
    contents.on('will-navigate', (event) => event.preventDefault());
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
  });
}

/** Denies network requests, downloads, and all permissions except the renderer's clipboard access. */
export function restrictSession(): void {
  const defaultSession = session.defaultSession;
  const isPermissionAllowed = (permission: string, url: string): boolean =>
    ALLOWED_PERMISSIONS.includes(permission) && isWindowUrl(url);
  defaultSession.setPermissionRequestHandler((_contents, permission, callback, { requestingUrl }) =>
    callback(isPermissionAllowed(permission, requestingUrl)),
  );
  defaultSession.setPermissionCheckHandler((_contents, permission, origin) =>
    isPermissionAllowed(permission, origin),
  );
  defaultSession.webRequest.onBeforeRequest(({ url }, callback) =>
    callback({ cancel: !LOCAL_URL_PATTERN.test(url) }),
  );
  defaultSession.on('will-download', (event) => event.preventDefault());
  // With any language set, Chromium fetches its dictionary from Google, even with `spellcheck: false`.
  defaultSession.setSpellCheckerLanguages([]);
}
