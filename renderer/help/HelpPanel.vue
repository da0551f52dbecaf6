<script setup lang="ts">
import { Maximize2, Minimize2, X } from '@lucide/vue';
import { computed, onMounted, ref, useTemplateRef, watch } from 'vue';
import AppButton from '../components/AppButton.vue';
import AppSelect from '../components/AppSelect.vue';
import { openExample } from '../files/examples';
import { enqueueFileOperation } from '../files/file-queue';
import { highlightCodeBlocks } from './highlight-code';
import { useHelpStore } from './help-store';
import { MANUAL_PAGES } from './pages';
import './prose.css';
import { parseManualLink, renderManualPage } from './render-page';

const { page, anchor = '' } = defineProps<{ page: string; anchor?: string }>();
const help = useHelpStore();
const article = useTemplateRef('article');
const isWide = ref(false);

const PAGE_OPTIONS = MANUAL_PAGES.map(({ id, title }) => ({ value: id, label: title }));
const renderedPage = computed(() => renderManualPage(MANUAL_PAGES.find(({ id }) => id === page)?.text ?? ''));
const sectionOptions = computed(() => [
  { value: '', label: 'Go to…' },
  ...renderedPage.value.sections.map((section) => ({ value: section.anchor, label: section.title })),
]);
const selectedSection = computed(() =>
  sectionOptions.value.some(({ value }) => value === anchor) ? anchor : '',
);

function showLocation(): void {
  if (!article.value) return;
  highlightCodeBlocks(article.value);
  article.value.scrollTo(0, 0);
  article.value.querySelector(`[data-anchor="${CSS.escape(anchor)}"]`)?.scrollIntoView();
}

/** Opens the example of a clicked button, or navigates to a clicked link. */
function handleArticleClick(event: MouseEvent): void {
  const target = (event.target as Element).closest<HTMLElement>('a, button');
  if (!target) return;
  event.preventDefault();
  const example = renderedPage.value.examples[Number(target.dataset.example)];
  if (example) {
    isWide.value = false;
    void enqueueFileOperation(() => openExample(`${page}.frb`, example));
  } else {
    const link = parseManualLink(target.getAttribute('href') ?? '');
    help.showPage(link?.page ?? page, link?.anchor);
    article.value?.focus();
  }
}

watch(() => help.location, showLocation, { flush: 'post' });
onMounted(() => {
  showLocation();
  article.value?.focus();
});
</script>

<template>
  <aside class="help-panel" :class="{ wide: isWide }" aria-label="Manual" @keydown.esc="help.closeManual">
    <div class="row bar">
      <AppSelect
        class="pages"
        :model-value="page"
        :options="PAGE_OPTIONS"
        label="Page"
        @update:model-value="help.showPage($event)"
      />
      <AppSelect
        class="sections"
        :model-value="selectedSection"
        :options="sectionOptions"
        label="Section"
        @update:model-value="help.showPage(page, $event)"
      />
      <AppButton
        class="widen"
        variant="quiet"
        :icon="isWide ? Minimize2 : Maximize2"
        :label="isWide ? 'Show the manual beside the rules' : 'Fill the window'"
        @click="isWide = !isWide"
      />
      <AppButton variant="quiet" :icon="X" label="Close the manual" @click="help.closeManual" />
    </div>
    <!-- eslint-disable vue/no-v-html -- These are Lacuna's own pages, fixed when it is built. -->
    <article
      ref="article"
      class="prose"
      tabindex="0"
      @click="handleArticleClick"
      @auxclick.prevent
      v-html="renderedPage.html"
    />
  </aside>
</template>

<style>
/* Shrink the app instead of covering it, so that the user can follow the page's instructions. */
body:has(> .help-panel) {
  --help-width: clamp(300px, 26vw, 520px);
}
body:has(> .help-panel) #app {
  margin-right: var(--help-width);
}
body:has(> .help-panel.wide) #app {
  visibility: hidden;
}
body:has(> .help-panel.wide) #app dialog {
  visibility: visible;
}
</style>

<style scoped>
.help-panel {
  position: fixed;
  inset: 0 0 0 auto;
  display: flex;
  flex-direction: column;
  width: var(--help-width);
  border-left: 1px solid var(--border);
  background: var(--surface);
}
.help-panel.wide {
  width: 100%;
  border: 0;
}
.bar {
  flex: none;
  gap: var(--space-1);
  height: 38px;
  padding: 0 var(--space-2);
  border-bottom: 1px solid var(--border);
  background: var(--surface-sunken);
}
.pages {
  flex: 3;
  max-width: 300px;
}
.sections {
  flex: 2;
  max-width: 240px;
}
.widen {
  margin-left: auto;
}
</style>
