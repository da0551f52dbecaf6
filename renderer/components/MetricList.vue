<script setup lang="ts">
import type { FormattedMetric } from '../../shared/learning/format-metrics';

defineProps<{ facts: readonly FormattedMetric[] }>();
</script>

<template>
  <dl>
    <div v-for="{ label, value, detail } in facts" :key="label">
      <dt class="small muted">{{ label }}</dt>
      <dd class="numeric value">{{ value }}</dd>
      <dd class="small muted">{{ detail }}</dd>
    </div>
  </dl>
</template>

<style scoped>
dl {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(115px, 1fr));
  gap: var(--space-2) var(--space-4);
  margin: 0;
}
dd {
  margin: 0;
}
.value {
  font-size: 20px;
  font-weight: 600;
  line-height: 1.3;
}
</style>
