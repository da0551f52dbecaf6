import { highlightLine } from '../../shared/language/services/highlight';
import { languages } from './monaco';

export const LANGUAGE_ID = 'frb';

/** Each line is tokenized independently, so the tokenizer has no state. */
const EMPTY_TOKENIZER_STATE: languages.IState = { clone: () => EMPTY_TOKENIZER_STATE, equals: () => true };

/**
 * Maps a highlight kind to a Monaco token scope. Monaco disables bracket matching only in scopes named
 * "comment" and "string".
 */
export function toTokenScope(kind: string): string {
  return kind === 'text' ? 'string' : kind;
}

export function registerLanguage(): void {
  languages.register({ id: LANGUAGE_ID });
  languages.setLanguageConfiguration(LANGUAGE_ID, {
    comments: { lineComment: '#' },
    brackets: [['(', ')']],
    autoClosingPairs: [
      { open: '(', close: ')', notIn: ['string', 'comment'] },
      { open: '"', close: '"', notIn: ['string', 'comment'] },
    ],
    wordPattern: /[\p{L}\p{M}\p{N}_]+/gu,
  });
  languages.setTokensProvider(LANGUAGE_ID, {
    getInitialState: () => EMPTY_TOKENIZER_STATE,
    tokenize: (line) => ({
      endState: EMPTY_TOKENIZER_STATE,
      tokens: highlightLine(line).map(({ start, kind }) => ({
        startIndex: start,
        scopes: toTokenScope(kind),
      })),
    }),
  });
}
