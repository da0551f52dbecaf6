<script setup lang="ts">
import { computed } from 'vue';
import { describeCoverage } from '../../../shared/audit/summary';
import { formatNumber, formatPercent } from '../../../shared/text/numbers';
import AppPanel from '../../components/AppPanel.vue';
import FractionBar from '../../components/FractionBar.vue';
import type { AuditSnapshot } from './audit.worker';
import FindingActions from './FindingActions.vue';
import ExpandableList from './ExpandableList.vue';

const props = defineProps<{ audit: AuditSnapshot }>();
const isTruncated = computed(() => props.audit.cut.includes('gap'));
</script>

<template>
  <AppPanel title="Coverage and gaps">
    <p v-if="audit.coverage.length === 0" class="muted">
      Write a first rule, and this shows what it leaves open.
    </p>
    <div v-for="coverage in audit.coverage" :key="coverage.output" class="coverage">
      <p>{{ describeCoverage(audit.variables, coverage) }}</p>
      <FractionBar :value="coverage.share" />
    </div>
    <section v-if="audit.gaps.length > 0" aria-label="What to write next">
      <h3 class="small">What to write next</h3>
      <p class="small muted note">
        Gaps are no fault: Lacuna interpolates in them. A rule helps most where a gap is large, far from the
        rules, and among rules that disagree. Gaps may overlap{{
          isTruncated ? ', and there may be more than are listed' : ''
        }}.
      </p>
      <ExpandableList v-slot="{ visibleItems }" :items="audit.gaps" :initial-count="4" noun="gaps">
        <ol class="audit-list">
          <li v-for="(gap, gapIndex) in visibleItems" :key="gapIndex">
            <span class="list-marker rank small numeric muted">{{ gapIndex + 1 }}</span>
            <div class="body">
              <strong>{{ gap.words }}</strong>
              <p v-for="answer in gap.answers" :key="answer">
                {{ answer }}
              </p>
              <dl class="small numeric">
                <div>
                  <dt>Size</dt>
                  <dd>
                    {{ gap.size }}
                  </dd>
                </div>
                <div v-if="gap.distanceText">
                  <dt>Closest</dt>
                  <dd>{{ gap.distanceText }}</dd>
                </div>
                <div v-else-if="gap.distance !== null">
                  <dt>Distance to the closest rule</dt>
                  <dd>{{ formatNumber(gap.distance > 1e-4 ? gap.distance : 0, 2) }}</dd>
                </div>
                <div v-if="gap.distance !== null">
                  <dt>Disagreement</dt>
                  <dd>{{ formatPercent(gap.disagreement) }}</dd>
                </div>
              </dl>
              <FindingActions :finding="gap" />
            </div>
          </li>
        </ol>
      </ExpandableList>
    </section>
    <p v-else-if="isTruncated" class="muted">No gap was found, but there may be small ones.</p>
  </AppPanel>
</template>

<style scoped>
.coverage {
  display: grid;
  grid-template-columns: minmax(0, 1fr) 120px;
  align-items: center;
  gap: var(--space-4);
}
h3 {
  padding-top: var(--space-2);
}
.note {
  padding-bottom: var(--space-2);
}
.rank {
  text-align: center;
}
dl {
  display: flex;
  flex-wrap: wrap;
  gap: 0 var(--space-4);
  margin: 0;
}
dl > div {
  display: flex;
  gap: var(--space-1);
}
dt {
  color: var(--text-muted);
}
dd {
  margin: 0;
}
</style>
