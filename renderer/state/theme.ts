import { usePreferredDark } from '@vueuse/core';
import { defineStore } from 'pinia';
import { computed, watchSyncEffect } from 'vue';
import { THEME_CHOICES } from '../../shared/app/commands';
import { createPersistedRef } from './persisted-ref';

export const useThemeStore = defineStore('theme', () => {
  const choice = createPersistedRef(
    'theme',
    (stored) => THEME_CHOICES.find((name) => name === stored) ?? 'system',
  );
  const systemIsDark = usePreferredDark();
  const dark = computed(() => (choice.value === 'system' ? systemIsDark.value : choice.value === 'dark'));

  // Synchronous, so that watchers of `dark` read the new colours.
  watchSyncEffect(() => (document.documentElement.dataset.theme = dark.value ? 'dark' : 'light'));

  return { choice, dark };
});
