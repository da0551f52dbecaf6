<script setup lang="ts">
import { Plus } from '@lucide/vue';
import { computed, nextTick, reactive, ref, useId, useTemplateRef } from 'vue';
import type { DocumentSnapshot } from '../../shared/app/host';
import AppButton from '../components/AppButton.vue';
import AppDialog from '../components/AppDialog.vue';
import FormField from '../components/FormField.vue';
import {
  createDefaultForm,
  validateForm,
  titleToFileName,
  printSkeleton,
  type VariableForm,
} from './skeleton';
import VariableRow from './VariableRow.vue';

const emit = defineEmits<{ close: [snapshot?: DocumentSnapshot] }>();

const SECTIONS = [
  { role: 'input', heading: 'Inputs', hint: 'what you measure or observe' },
  { role: 'output', heading: 'Outputs', hint: 'what you want to conclude' },
] as const;
const COLUMNS = ['Name', 'Kind', 'From', 'To', 'Unit', 'Terms or labels, lowest first', ''];

const formId = useId();
const fields = useTemplateRef('fields');
const title = ref('');
const forms = reactive<(VariableForm & { key: symbol })[]>([]);
const isValid = computed(() => forms.every((form) => !validateForm(form, forms)));
const getFormsByRole = (role: VariableForm['role']): typeof forms =>
  forms.filter((form) => form.role === role);

function appendForm(role: VariableForm['role']): void {
  forms.push({ ...createDefaultForm(role, forms), key: Symbol() });
}

/**
 * Focuses the name field of the last row of `role`, because the clicked button may have been removed, and
 * that field is edited next.
 */
async function focusLastRow(role: VariableForm['role']): Promise<void> {
  await nextTick();
  const nameInputs =
    fields.value?.querySelectorAll<HTMLInputElement>(`[data-role=${role}] [aria-label=Name]`) ?? [];
  nameInputs[nameInputs.length - 1]?.select();
}

function addVariable(role: VariableForm['role']): void {
  appendForm(role);
  void focusLastRow(role);
}

function removeVariable(form: (typeof forms)[number]): void {
  forms.splice(forms.indexOf(form), 1);
  void focusLastRow(form.role);
}

function submitForm(): void {
  if (isValid.value)
    emit('close', { name: titleToFileName(title.value), text: printSkeleton(title.value, forms) });
}

(['input', 'input', 'output'] as const).forEach(appendForm);
</script>

<template>
  <AppDialog class="new-dialog" title="New rule base" @close="emit('close')">
    <form :id="formId" ref="fields" class="stack" novalidate @submit.prevent="submitForm">
      <FormField label="Title"
        ><input v-model="title" class="input" placeholder="What it decides" autofocus
      /></FormField>
      <section v-for="{ role, heading, hint } in SECTIONS" :key="role" class="variables" :data-role="role">
        <h3>
          {{ heading }} <span class="hint muted">{{ hint }}</span>
        </h3>
        <span v-for="column in COLUMNS" :key="column" class="column small muted" aria-hidden="true">{{
          column
        }}</span>
        <VariableRow
          v-for="(form, index) in getFormsByRole(role)"
          :key="form.key"
          :model-value="form"
          :label="`${role} ${index + 1}`"
          :error="validateForm(form, forms)"
          :removable="getFormsByRole(role).length > 1"
          @remove="removeVariable(form)"
        />
        <AppButton class="add" small :icon="Plus" @click="addVariable(role)">Add an {{ role }}</AppButton>
      </section>
      <p class="muted">
        Terms are the words that your rules will use, such as Cool, Mild and Hot. They start evenly spaced,
        and you can drag them into shape afterwards.
      </p>
    </form>
    <template #footer>
      <AppButton
        class="empty"
        variant="quiet"
        @click="emit('close', { name: titleToFileName(title), text: '', onDisk: '' })"
        >Start with an empty page</AppButton
      >
      <AppButton @click="emit('close')">Cancel</AppButton>
      <AppButton variant="primary" type="submit" :form="formId" :disabled="!isValid">Create</AppButton>
    </template>
  </AppDialog>
</template>

<style scoped>
dialog.new-dialog {
  width: 820px;
}
.variables {
  display: grid;
  grid-template-columns: minmax(0, 3fr) 132px 76px 76px 60px minmax(0, 5fr) auto;
  gap: 6px;
  margin-top: var(--space-1);
}
h3,
.add {
  grid-column: 1 / -1;
  justify-self: start;
}
.hint {
  margin-left: var(--space-1);
  font-weight: 400;
}
.column {
  margin-bottom: -2px;
  font-weight: 500;
}
.empty {
  margin-right: auto;
}
</style>
