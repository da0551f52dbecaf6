<script setup lang="ts">
import { computed } from 'vue';
import type { PickedFile } from '../../shared/app/host';
import type { Verification } from '../../shared/report/verify';
import AppButton from '../components/AppButton.vue';
import AppCallout from '../components/AppCallout.vue';
import AppDialog from '../components/AppDialog.vue';
import JobProgress from '../components/JobProgress.vue';
import { useAnalysisStore } from '../state/analysis';
import { useReportJob } from './use-report-job';

const { file } = defineProps<{ file: PickedFile }>();
defineEmits<{ close: [] }>();
const analysis = useAnalysisStore();
const job = useReportJob<Verification>();
void job.run((api, reportProgress) => api.verifyReportFile(file.bytes, reportProgress));

const findingLists = computed(() =>
  [
    { title: 'Differences', items: job.result?.differences ?? [] },
    { title: 'Corrected since', items: job.result?.corrections ?? [] },
  ].filter(({ items }) => items.length > 0),
);
const coverageLists = computed(() => [
  { title: 'Checked', items: job.result?.checked },
  { title: 'Not checked', items: job.result?.unchecked },
]);
</script>

<template>
  <AppDialog :title="`Verify ${file.name}`" @close="$emit('close')">
    <JobProgress :job label="Working it out again" />
    <div v-if="job.result" class="stack">
      <AppCallout :tone="job.result.differences.length === 0 ? 'good' : 'bad'">{{
        job.result.summary
      }}</AppCallout>
      <dl>
        <dt>Rule base</dt>
        <dd>
          {{ job.result.subject.file }}
          <span class="muted"
            >({{ job.result.subject.text === analysis.text ? 'the same as' : 'not' }} the text that is
            open)</span
          >
        </dd>
        <dt>SHA-256</dt>
        <dd>
          <code>{{ job.result.sha256 }}</code>
        </dd>
        <dt>Made</dt>
        <dd>{{ job.result.subject.made }}, by Lacuna {{ job.result.subject.version }}</dd>
      </dl>
      <div class="details stack" tabindex="0" role="region" aria-label="Details">
        <section v-for="{ title, items } in findingLists" :key="title">
          <h3>{{ title }}</h3>
          <ul class="findings">
            <li v-for="({ where, message }, index) in items" :key="index">
              <p class="muted small">{{ where }}</p>
              <p>{{ message }}</p>
            </li>
          </ul>
        </section>
        <section v-for="{ title, items } in coverageLists" :key="title">
          <h3>{{ title }}</h3>
          <ul class="coverage small">
            <li v-for="sentence in items" :key="sentence">{{ sentence }}</li>
          </ul>
        </section>
      </div>
    </div>
    <template #footer
      ><AppButton variant="primary" autofocus @click="$emit('close')">Done</AppButton></template
    >
  </AppDialog>
</template>

<style scoped>
dl {
  display: grid;
  grid-template-columns: max-content minmax(0, 1fr);
  gap: var(--space-1) var(--space-4);
  margin: 0;
}
dt {
  color: var(--text-muted);
}
dd,
li {
  margin: 0;
  overflow-wrap: anywhere;
}
.details {
  max-height: 45vh;
  overflow: auto;
}
h3 {
  margin: 0 0 var(--space-1);
  font-size: inherit;
}
ul {
  margin: 0;
}
.findings {
  padding: 0;
  list-style: none;
}
.findings li {
  padding: 6px 0;
  border-top: 1px solid var(--border);
}
.coverage {
  padding-left: var(--space-4);
}
</style>
