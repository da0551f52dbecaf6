import { defineAsyncComponent } from 'vue';
import { registerCommand } from '../shell/commands';
import { openDialogOnce } from '../shell/dialogs';
import { addToShellSlot } from '../shell/slots';
import ImportStatus from './ImportStatus.vue';

const ExportDialog = defineAsyncComponent(() => import('./ExportDialog.vue'));

export default function setUpConvert(): void {
  addToShellSlot('status', ImportStatus);
  registerCommand('rule-base.export', () => openDialogOnce(ExportDialog));
}
