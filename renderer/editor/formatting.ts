import { showNotice } from '../shell/notices';
import { queryLanguageWorker } from './language-client';
import { LANGUAGE_ID } from './language';
import { languages } from './monaco';

export function registerFormatting(): void {
  languages.registerDocumentFormattingEditProvider(LANGUAGE_ID, {
    async provideDocumentFormattingEdits(model) {
      const result = await queryLanguageWorker(model, async (services, text) => ({
        text: await services.formatDocument(text),
      }));
      if (result?.text !== undefined) return [{ range: model.getFullModelRange(), text: result.text }];
      if (result) showNotice('Mend the errors first, then format.', { tone: 'warn' });
      return [];
    },
  });
}
