// The renderer's interface to the platform. Electron implements it in the preload script and main process,
// and the browser fallback in renderer/host/browser/. Requests reject with an Error whose message is
// user-facing.
import type { CommandId, CommandInvocation } from './commands';

/** A file type filter of a file dialog. `extensions` have no leading dot. */
export interface FileFilter {
  name: string;
  extensions: string[];
}

export interface PickedFile {
  name: string;
  bytes: Uint8Array;
}

/** A file that the user selected. The host rejects any `id` that it did not issue. */
export interface FileReference {
  id: string;
  name: string;
  /** The parent directory, for display. Undefined in a browser. Stored drafts contain this key. */
  folder?: string;
  /**
   * The browser provided only a snapshot: it cannot be watched or overwritten, and writing it starts a
   * download.
   */
  isCopy?: boolean;
}

/** A document's text and file association. It is also the stored format of a recovery draft. */
export interface DocumentSnapshot {
  name: string;
  text: string;
  /** The file's content when it was last opened or saved, with its original line endings. */
  onDisk?: string;
  file?: FileReference;
}

export interface LaunchState {
  /** Unsaved work from a session that crashed or was killed. */
  draft?: DocumentSnapshot;
  /** The file that was passed on the command line, or opened from the file manager. */
  file?: FileReference;
}

interface WindowState {
  title: string;
  edited: boolean;
  file?: FileReference;
}

export type HostEvent =
  | ({ kind: 'command' } & CommandInvocation)
  | { kind: 'open'; file: FileReference }
  /** The window stays open until `close` is called. */
  | { kind: 'close-requested' };

/** The dynamic content of the menu bar. */
export interface MenuState {
  recent: FileReference[];
  examples: string[];
  /** The commands that display a check mark. */
  checkedCommands: CommandId[];
}

/**
 * Requests whose arguments and results are plain data. Those that open a dialog resolve to `undefined` on
 * Cancel.
 */
export interface HostRequests {
  pickFile(fileFilters: FileFilter[]): Promise<PickedFile | undefined>;
  /** Resolves to the name of the saved file. */
  exportFile(
    name: string,
    content: string | Uint8Array,
    fileFilters?: FileFilter[],
  ): Promise<string | undefined>;
  /** Prints a self-contained page, without running its scripts. A browser opens its print dialog. */
  exportPdf(name: string, html: string): Promise<string | undefined>;

  chooseDocument(fileFilters: FileFilter[]): Promise<FileReference | undefined>;
  chooseDestination(name: string, fileFilter: FileFilter): Promise<FileReference | undefined>;
  /** Resolves to `undefined` if the file no longer exists. */
  readFile(id: string): Promise<Uint8Array | undefined>;
  /** Replaces the file atomically. */
  writeFile(id: string, bytes: Uint8Array): Promise<void>;
  /**
   * Resolves to a cheap token that changes when the file does, or `undefined` if it is unavailable. Never
   * prompts for permission.
   */
  getFileVersion(id: string): Promise<string | undefined>;

  /** Ordered from most to least recent. */
  getRecentFiles(): Promise<FileReference[]>;
  setRecentFiles(ids: string[]): Promise<void>;
  /** Stores `draft` for recovery at the next launch. `undefined` deletes the stored draft. */
  storeDraft(draft: DocumentSnapshot | undefined): Promise<void>;

  /** Signals that the renderer is listening for events, and resolves to the documents to open. */
  launch(): Promise<LaunchState>;
  setWindowState(state: WindowState): Promise<void>;
  setMenuState(state: MenuState): Promise<void>;
  /** Runs `action` on the focused text field. */
  runNativeEdit(action: 'undo' | 'redo' | 'selectAll'): Promise<void>;
  /** Closes the window without a confirmation prompt. */
  close(): Promise<void>;
}

export interface Host extends HostRequests {
  readonly kind: 'desktop' | 'browser';
  /** Must be called synchronously in the drop event's handler. */
  registerDroppedFile(item: DataTransferItem): Promise<FileReference>;
  onEvent(listener: (event: HostEvent) => void): void;
}
