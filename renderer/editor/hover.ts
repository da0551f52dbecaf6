import { queryLanguageWorker } from './language-client';
import { LANGUAGE_ID } from './language';
import { languages } from './monaco';
import { toMonacoRange } from './ranges';
import { createTermPreviewUrl } from './term-preview';

/** Returns Markdown that renders as `text`, with whitespace collapsed. */
export function escapeMarkdown(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/[!-/:-@[-`{-~]/g, '\\$&');
}

export function registerHover(): void {
  languages.registerHoverProvider(LANGUAGE_ID, {
    async provideHover(model, position) {
      const offset = model.getOffsetAt(position);
      const hoverInfo = await queryLanguageWorker(model, (services, text) => services.getHover(text, offset));
      if (!hoverInfo) return undefined;
      const { title, lines, plot } = hoverInfo;
      const paragraphs = [[`**${escapeMarkdown(title.trim())}**`, ...lines.map(escapeMarkdown)].join('  \n')];
      if (plot) paragraphs.push(`![Membership over the range](${createTermPreviewUrl(plot)})`);
      return { range: toMonacoRange(model, hoverInfo), contents: [{ value: paragraphs.join('\n\n') }] };
    },
  });
}
