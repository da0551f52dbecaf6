import { onActivated, onDeactivated, ref, watch } from 'vue';

/**
 * Calls `refresh` immediately, on activation and whenever `source` changes, but never while KeepAlive has
 * deactivated the component.
 */
export function watchWhileActive(source: () => unknown, refresh: () => void): void {
  const isActive = ref(true);
  onActivated(() => (isActive.value = true));
  onDeactivated(() => (isActive.value = false));
  watch([isActive, source], () => isActive.value && refresh(), { immediate: true });
}
