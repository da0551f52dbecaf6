import { shallowReactive, type Component } from 'vue';

type SlotName = 'menu' | 'toolbar' | 'status' | 'try-actions';

/** The components that features have added to each extension point of the window. */
export const shellSlots = shallowReactive<Record<SlotName, Component[]>>({
  menu: [],
  toolbar: [],
  status: [],
  'try-actions': [],
});

export function addToShellSlot(slotName: SlotName, component: Component): void {
  shellSlots[slotName] = [...shellSlots[slotName], component];
}
