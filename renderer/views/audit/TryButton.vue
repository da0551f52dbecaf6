<script setup lang="ts">
import { FlaskConical } from '@lucide/vue';
import type { Observation } from '../../../shared/rule-base';
import AppButton from '../../components/AppButton.vue';
import { useObservationStore } from '../../state/observation';
import { useAuditStore } from './audit-store';

defineProps<{ observation: Observation }>();
const auditStore = useAuditStore();
const observationStore = useObservationStore();
</script>

<template>
  <AppButton
    small
    :icon="FlaskConical"
    :disabled="!auditStore.isCurrent"
    @click="observationStore.tryObservation(observation)"
    ><slot>Try</slot></AppButton
  >
</template>
