<script setup lang="ts">
import { computed } from 'vue';
import type { DecimalMark } from '../../shared/data-files/data-table';
import AppSelect from '../components/AppSelect.vue';
import FormField from '../components/FormField.vue';

/** `automaticLabel` labels the value `undefined`, which detects the decimal mark from the file. */
const { automaticLabel } = defineProps<{ automaticLabel: string }>();
const decimalMark = defineModel<DecimalMark | undefined>();

const options = computed((): { value: DecimalMark | undefined; label: string }[] => [
  { value: undefined, label: automaticLabel },
  { value: 'point', label: 'Point: 1,234.5' },
  { value: 'comma', label: 'Comma: 1.234,5' },
]);
</script>

<template>
  <FormField label="Decimal mark"
    ><AppSelect v-model="decimalMark" label="Decimal mark" :options
  /></FormField>
</template>
