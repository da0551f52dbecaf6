<script setup lang="ts">
import { formatCount } from '../../shared/text/words';
import StatusItem from '../components/StatusItem.vue';
import { useDocumentStore } from '../state/document';
import { lastImport, openImportDialog } from './import-notes';

const document = useDocumentStore();
</script>

<template>
  <StatusItem v-if="lastImport?.documentId === document.documentId" @click="openImportDialog(lastImport)">
    Imported{{ lastImport.notes.length > 0 ? `, with ${formatCount(lastImport.notes.length, 'note')}` : '' }}
  </StatusItem>
</template>
