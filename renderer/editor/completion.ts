import type { CompletionItem } from '../../shared/language/services/completion';
import { queryLanguageWorker } from './language-client';
import { LANGUAGE_ID } from './language';
import { languages } from './monaco';
import { toMonacoRange } from './ranges';

const { Keyword, Snippet, Variable, EnumMember, Function, Property, Value } = languages.CompletionItemKind;
const COMPLETION_KINDS: Record<CompletionItem['kind'], languages.CompletionItemKind> = {
  keyword: Keyword,
  snippet: Snippet,
  variable: Variable,
  term: EnumMember,
  shape: Function,
  setting: Property,
  choice: Value,
};

export function registerCompletion(): void {
  languages.registerCompletionItemProvider(LANGUAGE_ID, {
    triggerCharacters: [' ', '"'],
    async provideCompletionItems(model, position, { triggerCharacter }) {
      const offset = model.getOffsetAt(position);
      const completion = await queryLanguageWorker(model, (services, text) =>
        services.getCompletions(text, offset),
      );
      // `incomplete` makes Monaco repeat a request whose result became stale.
      if (!completion) return { suggestions: [], incomplete: true };
      if (triggerCharacter && !completion.autoTrigger) return undefined;
      const range = toMonacoRange(model, completion);
      const isQuoted = model.getValueInRange(range).startsWith('"');
      const suggestions = completion.suggestions.map(({ kind, label, text, detail }, index) => ({
        label: { label, description: detail },
        kind: COMPLETION_KINDS[kind],
        insertText: text,
        insertTextRules:
          kind === 'snippet' || kind === 'shape'
            ? languages.CompletionItemInsertTextRule.InsertAsSnippet
            : undefined,
        filterText: isQuoted ? `"${label}"` : label,
        sortText: String(index).padStart(5, '0'),
        range,
      }));
      return { suggestions };
    },
  });
}
