import { host } from '../host/host';
import { dialogs } from '../shell/dialogs';
import { showErrorNotice } from '../shell/notices';
import { enqueueFileOperation } from './file-queue';
import { openFile } from './open-file';

const hasFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes('Files') ?? false;

/**
 * Opens a file that is dropped on the window. A view that handles drops itself calls `preventDefault` on the
 * event.
 */
export function registerDropHandler(): void {
  addEventListener('dragover', (event) => hasFiles(event) && event.preventDefault());
  addEventListener('drop', (event) => {
    if (event.defaultPrevented || !hasFiles(event)) return;
    event.preventDefault();
    const item = [...(event.dataTransfer?.items ?? [])].find(({ kind }) => kind === 'file');
    if (!item || dialogs.value.length > 0) return;
    host
      .registerDroppedFile(item)
      .then((file) => enqueueFileOperation(() => openFile(file)), showErrorNotice);
  });
}
