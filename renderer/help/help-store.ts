import { defineStore } from 'pinia';
import { shallowRef } from 'vue';

export const useHelpStore = defineStore('help', () => {
  /** The displayed page and anchor, or `undefined` while the manual is closed. */
  const location = shallowRef<{ page: string; anchor?: string }>();
  let previousFocus: Element | null = null;

  function showPage(page: string, anchor?: string): void {
    if (!location.value) previousFocus = document.activeElement;
    location.value = { page, anchor };
  }

  function closeManual(): void {
    location.value = undefined;
    if (previousFocus instanceof HTMLElement) previousFocus.focus();
  }

  return { location, showPage, closeManual };
});
