<script setup lang="ts">
import { X } from '@lucide/vue';
import { onBeforeUnmount, onMounted, useId, useTemplateRef } from 'vue';
import AppButton from './AppButton.vue';

const { size = 'medium' } = defineProps<{ title: string; size?: 'small' | 'medium' | 'large' }>();
defineEmits<{ close: [] }>();
const dialog = useTemplateRef('dialog');
const headingId = useId();

// The browser traps the focus, moves it to the `autofocus` control, and restores it on close.
onMounted(() => dialog.value?.showModal());
onBeforeUnmount(() => dialog.value?.close());
</script>

<template>
  <dialog
    ref="dialog"
    :class="`size-${size}`"
    :aria-labelledby="headingId"
    @cancel.self.prevent="$emit('close')"
  >
    <h2 :id="headingId">{{ title }}</h2>
    <div class="body"><slot /></div>
    <footer v-if="$slots.footer" class="row"><slot name="footer" /></footer>
    <AppButton class="close" variant="quiet" :icon="X" label="Close" @click="$emit('close')" />
  </dialog>
</template>

<style scoped>
dialog {
  max-width: calc(100vw - 48px);
  max-height: calc(100vh - 48px);
  padding: 0;
  border: 1px solid var(--border);
  border-radius: 12px;
  background: var(--surface);
  box-shadow: var(--shadow);
  color: inherit;
}
dialog[open] {
  display: flex;
  flex-direction: column;
}
dialog::backdrop {
  background: #0b0d1266;
}
.size-small {
  width: 440px;
}
.size-medium {
  width: 680px;
}
.size-large {
  width: 1000px;
}
h2 {
  padding: var(--space-4) 52px var(--space-2) 20px;
  font-size: var(--text-large);
  overflow-wrap: anywhere;
}
.body {
  flex: 1 1 auto;
  min-height: 0;
  padding: var(--space-1) 20px 20px;
  overflow: auto;
}
footer {
  justify-content: flex-end;
  padding: var(--space-3) 20px;
  border-top: 1px solid var(--border);
  background: var(--surface-sunken);
}
.close {
  position: absolute;
  top: var(--space-3);
  right: var(--space-3);
}
</style>
