<script setup lang="ts">
import { TabsList, TabsRoot, TabsTrigger, TabsContent } from 'reka-ui';
import { computed, reactive, watchEffect } from 'vue';
import { useAnalysisStore } from '../state/analysis';
import { useLayoutStore } from '../state/layout';
import { useObservationStore } from '../state/observation';
import ViewPlaceholder from './ViewPlaceholder.vue';
import OutOfDateBanner from './OutOfDateBanner.vue';
import type { ViewTab } from './views';

defineProps<{ views: readonly ViewTab[] }>();

const layout = useLayoutStore();
const analysis = useAnalysisStore();
const observation = useObservationStore();
const hasInputsAndOutputs = computed(() => analysis.inputs.length > 0 && analysis.outputs.length > 0);

// A view is loaded on its first activation, and then retains its state.
const visitedViews = reactive(new Set<string>());
watchEffect(() => visitedViews.add(layout.view));
</script>

<template>
  <TabsRoot v-model="layout.view" class="view-pane" :aria-busy="analysis.busy || observation.pending">
    <TabsList class="tabs" aria-label="Views">
      <TabsTrigger v-for="view in views" :key="view.id" :value="view.id" class="bare-button tab">
        <component :is="view.icon" :size="15" />{{ view.title }}
      </TabsTrigger>
    </TabsList>
    <TabsContent
      v-for="view in views"
      :key="view.id"
      :value="view.id"
      force-mount
      class="view"
      :class="{ 'out-of-date': analysis.outOfDate && !view.isStandalone }"
      tabindex="-1"
    >
      <template v-if="hasInputsAndOutputs || view.isStandalone">
        <OutOfDateBanner v-if="analysis.outOfDate && !view.isStandalone && view.id === layout.view" />
        <div v-if="visitedViews.has(view.id)" class="content">
          <KeepAlive><component :is="view.component" v-if="view.id === layout.view" /></KeepAlive>
        </div>
      </template>
      <ViewPlaceholder v-else-if="view.id === layout.view" />
    </TabsContent>
  </TabsRoot>
</template>

<style scoped>
.view-pane,
.view,
.content {
  position: relative;
  display: flex;
  flex: 1;
  flex-direction: column;
  min-width: 0;
  min-height: 0;
}
.view-pane {
  background: var(--surface-sunken);
  container: view / size;
}
.view {
  outline: 0;
}
.view[data-state='inactive'] {
  display: none;
}
.content > :deep(:only-child) {
  flex: 1;
  min-height: 0;
}
.out-of-date .content {
  filter: grayscale(0.85);
}
.tabs {
  display: flex;
  flex: none;
  height: 38px;
  padding: 0 var(--space-1);
  border-bottom: 1px solid var(--border);
  background: var(--surface);
}
.tab {
  position: relative;
  display: flex;
  align-items: center;
  gap: 6px;
  padding: 0 var(--space-3);
  color: var(--text-muted);
  font-weight: 500;
  outline-offset: -4px;
  border-radius: var(--radius-large);
}
.tab:hover,
.tab[data-state='active'] {
  color: var(--text);
}
.tab[data-state='active']::after {
  position: absolute;
  inset: auto var(--space-2) -1px;
  height: 2px;
  background: var(--accent);
  content: '';
}
@container view (width < 500px) {
  .tab svg {
    display: none;
  }
}
</style>
