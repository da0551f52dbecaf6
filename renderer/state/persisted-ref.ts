import { useLocalStorage } from '@vueuse/core';
import type { Ref } from 'vue';

/**
 * Returns a ref that is persisted in localStorage. `deserialize` must return a valid value for any stored
 * string, and for `null`.
 */
export function createPersistedRef<Value extends string | number>(
  name: string,
  deserialize: (stored: string | null) => Value,
): Ref<Value> {
  return useLocalStorage<Value>(`lacuna.${name}`, deserialize(null), {
    serializer: { read: deserialize, write: String },
    writeDefaults: false,
    // Browser tabs share the storage, but each has an independent view, layout and theme while it is open.
    listenToStorageChanges: false,
  });
}
