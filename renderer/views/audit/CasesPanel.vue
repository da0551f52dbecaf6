<script setup lang="ts">
import { computed } from 'vue';
import AppPanel from '../../components/AppPanel.vue';
import LineLink from '../../components/LineLink.vue';
import ToneBadge from '../../components/ToneBadge.vue';
import { useDocumentStore } from '../../state/document';
import type { AuditSnapshot } from './audit.worker';
import ExpandableList from './ExpandableList.vue';
import TryButton from './TryButton.vue';

const props = defineProps<{ audit: AuditSnapshot }>();
const document = useDocumentStore();
const cases = computed(() =>
  props.audit.cases
    .map((result) => ({ ...result, ...props.audit.declaredCases[result.case] }))
    .sort((a, b) => Number(a.passed) - Number(b.passed)),
);
</script>

<template>
  <AppPanel title="Cases">
    <p v-if="cases.length === 0" class="muted">
      A case records what you expect of one observation, and warns you when an edit changes it. In Try, choose
      “Keep as a case”.
    </p>
    <ExpandableList v-else v-slot="{ visibleItems }" :items="cases" :initial-count="8" noun="cases">
      <table class="data-table">
        <thead>
          <tr>
            <th>Case</th>
            <th>Result</th>
            <th>Found</th>
            <th><span class="visually-hidden">Actions</span></th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="caseResult in visibleItems" :key="caseResult.case">
            <th scope="row">{{ caseResult.name }}</th>
            <td class="fit-content">
              <ToneBadge :tone="caseResult.passed ? 'good' : 'bad'">{{
                caseResult.passed ? 'Passes' : 'Fails'
              }}</ToneBadge>
            </td>
            <td>
              <p v-for="({ message }, expectationIndex) in caseResult.expectations" :key="expectationIndex">
                {{ message }}
              </p>
            </td>
            <td class="fit-content">
              <span class="row"
                ><LineLink
                  v-if="caseResult.source"
                  :line="caseResult.source.line"
                  @click="document.revealSource(caseResult.source)" /><TryButton
                  :observation="caseResult.given"
              /></span>
            </td>
          </tr>
        </tbody>
      </table>
    </ExpandableList>
  </AppPanel>
</template>
