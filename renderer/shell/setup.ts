import { watch } from 'vue';
import { THEME_CHOICES, VIEW_IDS } from '../../shared/app/commands';
import { host } from '../host/host';
import { useAnalysisStore } from '../state/analysis';
import { useLayoutStore } from '../state/layout';
import { useThemeStore } from '../state/theme';
import { registerCommand } from './commands';
import { showErrorNotice, showNotice } from './notices';

/** Warns when a lazy chunk fails to load, because a page in a browser can outlive its server. */
function registerChunkErrorHandler(): void {
  // Preloaded, because saving may open this dialog after the server has stopped.
  void import('./QuestionDialog.vue');
  addEventListener('vite:preloadError', () =>
    showNotice(
      'Lacuna has been stopped or rebuilt. Start it again, then reload this page. Unsaved work will come back.',
      { tone: 'warn' },
    ),
  );
}

export default function setUpShell(): void {
  const layout = useLayoutStore();
  const theme = useThemeStore();
  const analysis = useAnalysisStore();
  watch(
    () => analysis.workerError,
    (error) => error && showErrorNotice(error),
  );
  for (const id of VIEW_IDS) registerCommand(`view.${id}`, () => layout.showView(id));
  for (const choice of THEME_CHOICES) registerCommand(`theme.${choice}`, () => (theme.choice = choice));
  if (host.kind === 'browser') registerChunkErrorHandler();
}
