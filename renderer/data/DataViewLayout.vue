<script setup lang="ts">
// The layout of a view that loads a data file: a drop zone that contains an empty state until `fileName` is
// set, and then a file toolbar above the default slot.
import { ClipboardPaste, FolderOpen, X } from '@lucide/vue';
import type { Component } from 'vue';
import { formatCount } from '../../shared/text/words';
import AppButton from '../components/AppButton.vue';
import EmptyState from '../components/EmptyState.vue';
import type { DataInput } from './use-data-input';

defineProps<{
  dataInput: DataInput;
  icon: Component;
  emptyTitle: string;
  fileName: string | undefined;
  /** Undefined until the file is parsed. */
  rowCount: number | undefined;
}>();
defineEmits<{ close: [] }>();
defineSlots<{
  default(): unknown;
  /** The text of the empty state. */
  empty(): unknown;
  /** Controls after the file name. */
  'file-options'?(): unknown;
  /** Controls before the Open and Close buttons. */
  actions?(): unknown;
}>();
</script>

<template>
  <div class="data-view" :class="{ dragging: dataInput.isDragging.value }" v-on="dataInput.dropEvents">
    <EmptyState v-if="fileName === undefined" :icon :title="emptyTitle">
      <slot name="empty" />
      <template #actions>
        <AppButton variant="primary" :icon="FolderOpen" @click="dataInput.openFile">Open data…</AppButton>
        <AppButton :icon="ClipboardPaste" @click="dataInput.pasteCells">Paste cells</AppButton>
      </template>
    </EmptyState>
    <template v-else>
      <div class="toolbar file-toolbar">
        <h2 class="truncate" :title="fileName">{{ fileName }}</h2>
        <slot name="file-options" />
        <span v-if="rowCount !== undefined" class="muted row-count">{{ formatCount(rowCount, 'row') }}</span>
        <div class="row file-actions">
          <slot name="actions" />
          <AppButton variant="quiet" :icon="FolderOpen" @click="dataInput.openFile">Open data…</AppButton>
          <AppButton variant="quiet" :icon="X" label="Close the data" @click="$emit('close')" />
        </div>
      </div>
      <slot />
    </template>
  </div>
</template>

<style scoped>
.data-view {
  position: relative;
  display: flex;
  flex: 1;
  flex-direction: column;
  height: 100%;
  min-height: 0;
}
.dragging::after {
  position: absolute;
  inset: var(--space-1);
  z-index: 3;
  border: 2px dashed var(--accent);
  border-radius: var(--radius);
  content: '';
  pointer-events: none;
}
.file-toolbar {
  flex-wrap: nowrap;
}
.row-count {
  flex: none;
}
.file-actions {
  flex: none;
  margin-left: auto;
}
</style>
