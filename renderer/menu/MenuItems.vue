<script setup lang="ts">
import { Check, ChevronRight } from '@lucide/vue';
import {
  MenubarItem,
  MenubarPortal,
  MenubarSeparator,
  MenubarSub,
  MenubarSubContent,
  MenubarSubTrigger,
} from 'reka-ui';
import { computed } from 'vue';
import type { CommandInvocation } from '../../shared/app/commands';
import type { MenuEntry } from '../../shared/app/menu';
import { IS_MAC } from './menu-store';
import { formatShortcut } from './shortcuts';

const { groups } = defineProps<{ groups: MenuEntry[][] }>();
defineEmits<{ choose: [action: CommandInvocation] }>();

const visibleGroups = computed(() =>
  groups.map((group) => group.filter((entry) => 'label' in entry)).filter((group) => group.length > 0),
);
</script>

<template>
  <template v-for="(group, groupIndex) in visibleGroups" :key="groupIndex">
    <MenubarSeparator v-if="groupIndex > 0" class="menu-separator" />
    <template v-for="(entry, entryIndex) in group" :key="entryIndex">
      <MenubarSub v-if="'groups' in entry">
        <MenubarSubTrigger class="menu-item" :disabled="entry.groups.length === 0">
          <span class="truncate">{{ entry.label }}</span>
          <ChevronRight :size="14" />
        </MenubarSubTrigger>
        <MenubarPortal>
          <MenubarSubContent class="menu-list" :side-offset="4" :align-offset="-5">
            <MenuItems :groups="entry.groups" @choose="$emit('choose', $event)" />
          </MenubarSubContent>
        </MenubarPortal>
      </MenubarSub>
      <MenubarItem
        v-else
        class="menu-item"
        :role="entry.checked === undefined ? 'menuitem' : 'menuitemradio'"
        :aria-checked="entry.checked"
        @select="$emit('choose', entry)"
      >
        <Check v-if="entry.checked" class="menu-check-mark" :size="14" />
        <span class="truncate">{{ entry.label }}</span>
        <span v-if="entry.shortcut" class="muted small">{{ formatShortcut(entry.shortcut, IS_MAC) }}</span>
      </MenubarItem>
    </template>
  </template>
</template>

<style>
.menu-list {
  z-index: 100;
  min-width: 200px;
  max-width: 480px;
  padding: var(--space-1);
  border: 1px solid var(--border);
  border-radius: var(--radius-large);
  outline: none;
  background: var(--surface-raised);
  box-shadow: var(--shadow);
}
.menu-item {
  position: relative;
  display: flex;
  align-items: center;
  justify-content: space-between;
  gap: var(--space-5);
  height: 26px;
  padding: 0 var(--space-2) 0 var(--space-5);
  border-radius: var(--radius);
  outline: none;
  cursor: default;
  user-select: none;
}
.menu-item[data-highlighted],
.menu-item[data-state='open'] {
  background: var(--accent-soft);
}
.menu-item[data-disabled] {
  color: var(--text-muted);
}
.menu-check-mark {
  position: absolute;
  left: 6px;
}
.menu-separator {
  height: 1px;
  margin: var(--space-1);
  background: var(--border);
}
</style>
