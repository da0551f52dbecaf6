<script setup lang="ts">
import { Moon, Sun } from '@lucide/vue';
import AppButton from '../components/AppButton.vue';
import { useDocumentStore } from '../state/document';
import { useThemeStore } from '../state/theme';
import { shellSlots } from './slots';

const document = useDocumentStore();
const theme = useThemeStore();
</script>

<template>
  <header class="title-bar">
    <div class="row">
      <img src="/icon.svg" alt="" width="22" height="22" /><component
        :is="item"
        v-for="(item, index) in shellSlots.menu"
        :key="index"
      />
    </div>
    <h1 class="row">
      <span class="truncate">{{ document.name }}</span>
      <span
        v-if="document.dirty"
        class="unsaved"
        role="img"
        aria-label="Unsaved changes"
        title="Unsaved changes"
      />
    </h1>
    <div class="row tools">
      <component :is="item" v-for="(item, index) in shellSlots.toolbar" :key="index" />
      <AppButton
        variant="quiet"
        :icon="theme.dark ? Sun : Moon"
        :label="theme.dark ? 'Use the light theme' : 'Use the dark theme'"
        @click="theme.choice = theme.dark ? 'light' : 'dark'"
      />
    </div>
  </header>
</template>

<style scoped>
.title-bar {
  display: grid;
  grid-template-columns: 1fr minmax(0, auto) 1fr;
  align-items: center;
  gap: var(--space-2);
  height: 38px;
  min-width: 0;
  padding: 0 var(--space-2) 0 var(--space-3);
  border-bottom: 1px solid var(--border);
  background: var(--surface-sunken);
}
h1 {
  min-width: 0;
  font-weight: 500;
}
.unsaved {
  flex: none;
  width: 8px;
  height: 8px;
  border-radius: 50%;
  background: var(--accent);
}
.tools {
  justify-content: flex-end;
  gap: var(--space-1);
}
</style>
