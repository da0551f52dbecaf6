// Loads a table from a file dialog, a drop or a paste.
import { onActivated, onDeactivated, ref, type Ref } from 'vue';
import { DATA_EXTENSIONS } from '../../shared/data-files/data-table';
import { host } from '../host/host';
import { dialogs } from '../shell/dialogs';
import { showNotice, showErrorNotice } from '../shell/notices';

/** Includes unsupported workbook formats, so that the reader can report how to convert them. */
const DATA_FILE_PATTERN = new RegExp(
  `\\.(${[...DATA_EXTENSIONS, 'data', 'tab', 'xlsm', 'xls', 'ods'].join('|')})$`,
  'i',
);
const EDITABLE_SELECTOR = 'textarea, input:not([type=radio]), [contenteditable], .monaco-editor';

export interface DataInput {
  openFile(): Promise<void>;
  pasteCells(): Promise<void>;
  /** For `v-on`. */
  dropEvents: Record<string, (event: DragEvent) => void>;
  isDragging: Ref<boolean>;
}

export function useDataInput(loadData: (name: string, content: Uint8Array | string) => void): DataInput {
  const isDragging = ref(false);

  async function openFile(): Promise<void> {
    const fileTypes = [
      { name: 'Tables of data', extensions: DATA_EXTENSIONS },
      { name: 'All files', extensions: ['*'] },
    ];
    const file = await host.pickFile(fileTypes).catch(showErrorNotice);
    if (file) loadData(file.name, file.bytes);
  }

  function loadPastedText(text: string): void {
    if (/[\r\n]/.test(text.trim())) loadData('Pasted cells', text);
    else
      showNotice('Copy the cells together with their row of column names, then paste again.', {
        tone: 'warn',
      });
  }

  function handlePaste(event: ClipboardEvent): void {
    const isInEditable = event.target instanceof Element && event.target.closest(EDITABLE_SELECTOR);
    if (isInEditable || dialogs.value.length > 0) return;
    event.preventDefault();
    loadPastedText(event.clipboardData?.getData('text/plain') ?? '');
  }

  function handleDrop(event: DragEvent): void {
    isDragging.value = false;
    const file = event.dataTransfer?.files[0];
    // Other files propagate to the window's handler, which opens them as rule bases.
    if (!file || !DATA_FILE_PATTERN.test(file.name)) return;
    event.preventDefault();
    file.arrayBuffer().then((bytes) => loadData(file.name, new Uint8Array(bytes)), showErrorNotice);
  }

  onActivated(() => addEventListener('paste', handlePaste));
  onDeactivated(() => removeEventListener('paste', handlePaste));
  return {
    openFile,
    pasteCells: () => navigator.clipboard.readText().then(loadPastedText, showErrorNotice),
    dropEvents: {
      dragover: (event) => (isDragging.value = event.dataTransfer?.types.includes('Files') ?? false),
      dragleave: () => (isDragging.value = false),
      drop: handleDrop,
    },
    isDragging,
  };
}
