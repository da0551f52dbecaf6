<script setup lang="ts">
import AppButton from '../components/AppButton.vue';
import AppDialog from '../components/AppDialog.vue';
import type { Question } from './question';

defineProps<{ question: Question }>();
defineEmits<{ close: [choice?: string] }>();
</script>

<template>
  <AppDialog :title="question.title" size="small" @close="$emit('close')">
    <p class="message">{{ question.message }}</p>
    <template #footer>
      <AppButton
        v-for="{ id, label, variant } in question.choices"
        :key="id"
        :variant="variant"
        :autofocus="variant === 'primary'"
        @click="$emit('close', id)"
      >
        {{ label }}
      </AppButton>
    </template>
  </AppDialog>
</template>

<style scoped>
.message {
  overflow-wrap: anywhere;
  white-space: pre-line;
}
</style>
