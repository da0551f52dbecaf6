import { shallowRef } from 'vue';
import { getErrorMessage } from '../../shared/problem';
import type { Tone } from '../components/tones';

export interface Notice {
  text: string;
  tone: Tone;
  action?: { label: string; run(): unknown };
}

const AUTO_DISMISS_MS = 6000;
const MAX_NOTICES = 4;

export const notices = shallowRef<Notice[]>([]);

/**
 * Shows a notice, replacing any with the same `text`. The tones `info` and `good` are dismissed after
 * `AUTO_DISMISS_MS`; `warn` and `bad` stay until the user dismisses them.
 */
export function showNotice(
  text: string,
  { tone = 'info', action }: Partial<Omit<Notice, 'text'>> = {},
): void {
  const notice = { text, tone, action };
  notices.value = [...notices.value.filter((other) => other.text !== text), notice].slice(-MAX_NOTICES);
  if (tone === 'info' || tone === 'good') setTimeout(() => dismissNotice(notice), AUTO_DISMISS_MS);
}

export function showErrorNotice(error: unknown): void {
  showNotice(getErrorMessage(error), { tone: 'bad' });
}

export function dismissNotice(notice: Notice): void {
  notices.value = notices.value.filter((other) => other !== notice);
}
