<script setup lang="ts">
import { Check, ChevronRight } from '@lucide/vue';
import {
  DropdownMenuContent,
  DropdownMenuItem,
  DropdownMenuPortal,
  DropdownMenuRadioGroup,
  DropdownMenuRadioItem,
  DropdownMenuRoot,
  DropdownMenuSeparator,
  DropdownMenuSub,
  DropdownMenuSubContent,
  DropdownMenuSubTrigger,
} from 'reka-ui';
import type { CellChoices, CellChoice } from './cell-choices';

export interface CellAction {
  title: string;
  run(): void;
}

/** The menu is open while it is mounted. `emptyLabel` labels the option that clears the cell. */
defineProps<{
  cell: HTMLElement;
  label: string;
  choices?: CellChoices;
  selectedText?: string;
  emptyLabel?: string;
  actions: CellAction[];
}>();
defineEmits<{ pick: [choice: CellChoice | undefined]; close: [] }>();

function focusSelectedItem({ currentTarget }: FocusEvent): void {
  const selectors = ['[aria-checked="true"]', '[role^="menuitem"]'];
  selectors
    .map((selector) => (currentTarget as Element).querySelector<HTMLElement>(selector))
    .find(Boolean)
    ?.focus();
}
</script>

<template>
  <DropdownMenuRoot open :modal="false" @update:open="$emit('close')">
    <DropdownMenuPortal>
      <DropdownMenuContent
        class="cell-menu"
        :reference="cell"
        align="start"
        :collision-padding="8"
        :aria-label="label"
        @focusin.once="focusSelectedItem"
        @close-auto-focus.prevent
      >
        <DropdownMenuRadioGroup v-if="choices" :model-value="selectedText">
          <DropdownMenuRadioItem
            v-for="choice in choices.terms"
            :key="choice.text"
            :value="choice.text"
            @select="$emit('pick', choice)"
          >
            <span class="truncate">{{ choice.text }}</span><Check
              v-if="choice.text === selectedText"
              :size="14"
            />
          </DropdownMenuRadioItem>
          <DropdownMenuRadioItem value="" class="muted" @select="$emit('pick', undefined)">
            {{ emptyLabel }}<Check v-if="selectedText === ''" :size="14" />
          </DropdownMenuRadioItem>
        </DropdownMenuRadioGroup>
        <DropdownMenuSeparator v-if="choices && choices.groups.length + actions.length > 0" />
        <DropdownMenuSub v-for="group in choices?.groups" :key="group.title">
          <DropdownMenuSubTrigger>{{ group.title }}<ChevronRight :size="14" /></DropdownMenuSubTrigger>
          <DropdownMenuPortal>
            <DropdownMenuSubContent class="cell-menu" :collision-padding="8">
              <DropdownMenuItem
                v-for="choice in group.choices"
                :key="choice.text"
                @select="$emit('pick', choice)"
              >
                <span class="truncate">{{ choice.text }}</span>
              </DropdownMenuItem>
            </DropdownMenuSubContent>
          </DropdownMenuPortal>
        </DropdownMenuSub>
        <DropdownMenuItem v-for="{ title, run } in actions" :key="title" @select="run">{{
          title
        }}</DropdownMenuItem>
      </DropdownMenuContent>
    </DropdownMenuPortal>
  </DropdownMenuRoot>
</template>

<!-- Not scoped, because the menu is rendered in a portal outside this component. -->
<style>
.cell-menu {
  z-index: 20;
  min-width: 150px;
  max-width: 320px;
  max-height: var(--reka-popper-available-height);
  padding: var(--space-1);
  overflow-y: auto;
  border: 1px solid var(--border);
  border-radius: var(--radius-large);
  background: var(--surface-raised);
  box-shadow: var(--shadow);
  outline: 0;
}
.cell-menu [role^='menuitem'] {
  display: flex;
  align-items: center;
  justify-content: space-between;
  gap: var(--space-3);
  height: 26px;
  padding: 0 var(--space-2);
  border-radius: 5px;
  outline: 0;
  cursor: default;
}
.cell-menu :is([data-highlighted], [role='menuitem'][data-state='open']) {
  background: var(--accent-soft);
}
.cell-menu [role='separator'] {
  margin: var(--space-1) 0;
  border-top: 1px solid var(--border);
}
</style>
