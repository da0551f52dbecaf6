<script setup lang="ts">
import { defineAsyncComponent } from 'vue';
import { VIEW_IDS } from '../shared/app/commands';
import { dialogs } from './shell/dialogs';
import NoticeStack from './shell/NoticeStack.vue';
import SplitPanes from './shell/SplitPanes.vue';
import StatusBar from './shell/StatusBar.vue';
import TitleBar from './shell/TitleBar.vue';
import ViewPane from './shell/ViewPane.vue';
import type { View, ViewTab } from './shell/views';

const RuleEditor = defineAsyncComponent(() => import('./editor/RuleEditor.vue'));

const viewsByPath = import.meta.glob<View>('./views/*/view.ts', { eager: true, import: 'default' });
const views = VIEW_IDS.map((id): ViewTab => {
  const view = viewsByPath[`./views/${id}/view.ts`];
  return { ...view, id, component: defineAsyncComponent(view.load) };
}).toSorted((a, b) => a.order - b.order);
</script>

<template>
  <div class="window">
    <TitleBar />
    <SplitPanes>
      <template #left>
        <section class="editor-pane" aria-label="Editor"><RuleEditor /></section>
      </template>
      <template #right><ViewPane :views="views" /></template>
    </SplitPanes>
    <StatusBar />
  </div>
  <NoticeStack />
  <component
    :is="dialog.component"
    v-for="dialog in dialogs"
    :key="dialog.key"
    v-bind="dialog.props"
    @close="dialog.close"
  />
</template>

<style scoped>
.window {
  display: grid;
  grid-template: auto minmax(0, 1fr) auto / minmax(0, 1fr);
  height: 100%;
}
.editor-pane {
  position: relative;
  min-width: 0;
}
</style>
