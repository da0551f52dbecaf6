import { watchEffect } from 'vue';
import type { LaunchState } from '../../shared/app/host';
import { host } from '../host/host';
import { registerCommand } from '../shell/commands';
import { showErrorNotice } from '../shell/notices';
import { useDocumentStore } from '../state/document';
import { watchOpenFile } from './external-changes';
import { registerDropHandler } from './drag-and-drop';
import { DEFAULT_EXAMPLE, openExample } from './examples';
import { useFileStore } from './file-store';
import { enqueueFileOperation } from './file-queue';
import { chooseAndOpenFile, openFile } from './open-file';
import { startDraftAutosave } from './recovery';
import { toRuleBaseFileName, confirmCloseDocument, saveDocument, saveDocumentAs } from './save-file';
import { warnUntilSaved } from './warn-until-saved';

function registerFileCommands(): void {
  const fileStore = useFileStore();
  const registerQueuedCommand: typeof registerCommand = (id, handler) =>
    registerCommand(id, (argument) => enqueueFileOperation(() => handler(argument)));
  registerQueuedCommand('file.open', chooseAndOpenFile);
  registerQueuedCommand('file.open-example', (name) => openExample(name ?? DEFAULT_EXAMPLE));
  registerQueuedCommand('file.open-recent', (id) =>
    Promise.all(fileStore.recentFiles.filter((file) => file.id === id).map(openFile)),
  );
  registerQueuedCommand('file.clear-recent', () => fileStore.setRecentFiles([]));
  registerQueuedCommand('file.save', saveDocument);
  registerQueuedCommand('file.save-as', saveDocumentAs);
}

/**
 * Opens the first available of: the recovered `draft`, the requested `file`, the most recent .frb file, the
 * default example.
 */
async function openInitialDocument({ draft, file }: LaunchState): Promise<void> {
  const [document, fileStore] = [useDocumentStore(), useFileStore()];
  if (draft) {
    fileStore.loadDocument(draft);
    // A draft without edits belongs to a deleted file, and may be its only copy.
    if (!document.dirty) document.savedText = null;
    warnUntilSaved(`Your unsaved work on ${draft.name} has been brought back.`);
    if (file) void enqueueFileOperation(() => openFile(file));
    return;
  }
  const lastFile = fileStore.recentFiles.find(({ name }) => name === toRuleBaseFileName(name));
  const initialFile = file ?? (lastFile && (await host.getFileVersion(lastFile.id)) ? lastFile : undefined);
  if (initialFile) await openFile(initialFile);
  if (document.documentId === 0) await openExample(DEFAULT_EXAMPLE);
}

export default function setUpFiles(): void {
  const [document, fileStore] = [useDocumentStore(), useFileStore()];
  let stopAutosave: (() => Promise<void>) | undefined;
  let pendingClose: Promise<unknown> | undefined;

  async function initializeDocument(): Promise<void> {
    // A browser may deny all storage. The first edit then warns that recovery is unavailable.
    fileStore.recentFiles = await host.getRecentFiles().catch(() => []);
    const launchState = await host.launch();
    // Autosave must start after `launch`, or the empty document could delete the draft before it is
    // recovered.
    stopAutosave = startDraftAutosave();
    await openInitialDocument(launchState);
  }

  async function closeWindow(): Promise<void> {
    if (!(await confirmCloseDocument())) return;
    await stopAutosave?.();
    await host.close();
  }

  host.onEvent((event) => {
    if (event.kind === 'open') void enqueueFileOperation(() => openFile(event.file));
    if (event.kind === 'close-requested')
      pendingClose ??= enqueueFileOperation(closeWindow).finally(() => (pendingClose = undefined));
  });
  watchEffect(() => {
    const { name, dirty } = document;
    void host.setWindowState({
      title: `${dirty ? '● ' : ''}${name} – Lacuna`,
      edited: dirty,
      file: fileStore.file,
    });
  });
  registerFileCommands();
  registerDropHandler();
  watchOpenFile();
  void enqueueFileOperation(initializeDocument)
    .catch(showErrorNotice)
    .then(() => (window.document.documentElement.dataset.launched = ''));
}
