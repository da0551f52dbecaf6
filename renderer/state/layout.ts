import { defineStore } from 'pinia';
import { VIEW_IDS, type ViewId } from '../../shared/app/commands';
import { clamp } from '../../shared/math';
import { createPersistedRef } from './persisted-ref';

/** Width of the editor as a percentage of the window's width. */
export const SPLIT_PERCENT = { min: 20, default: 40, max: 65 };

export const useLayoutStore = defineStore('layout', () => {
  const view = createPersistedRef('view', (stored) => VIEW_IDS.find((id) => id === stored) ?? 'try');
  const split = createPersistedRef('split', (stored) =>
    clamp(Number(stored) || SPLIT_PERCENT.default, SPLIT_PERCENT.min, SPLIT_PERCENT.max),
  );

  function showView(id: ViewId): void {
    view.value = id;
  }

  return { view, split, showView };
});
