<script setup lang="ts">
import { BookOpen } from '@lucide/vue';
import { defineAsyncComponent } from 'vue';
import AppButton from '../components/AppButton.vue';
import { useHelpStore } from './help-store';

const HelpPanel = defineAsyncComponent(() => import('./HelpPanel.vue'));
const help = useHelpStore();
</script>

<template>
  <AppButton
    variant="quiet"
    :icon="BookOpen"
    :aria-expanded="Boolean(help.location)"
    @click="help.location ? help.closeManual() : help.showPage('tutorial')"
    >Tutorial</AppButton
  >
  <Teleport to="body"><HelpPanel v-if="help.location" v-bind="help.location" /></Teleport>
</template>
