import { registerCommand } from '../shell/commands';
import { addToShellSlot } from '../shell/slots';
import { useHelpStore } from './help-store';
import HelpButton from './HelpButton.vue';

export default function setUpHelp(): void {
  const help = useHelpStore();
  registerCommand('help.tutorial', () => help.showPage('tutorial'));
  registerCommand('help.language', () => help.showPage('language'));
  registerCommand('help.manual', (page) => help.showPage(page ?? 'window'));
  addToShellSlot('toolbar', HelpButton);
}
