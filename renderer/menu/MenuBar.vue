<script setup lang="ts">
import { MenubarContent, MenubarMenu, MenubarPortal, MenubarRoot, MenubarTrigger } from 'reka-ui';
import type { CommandInvocation } from '../../shared/app/commands';
import { runMenuAction, useMenuStore } from './menu-store';
import MenuItems from './MenuItems.vue';

const menuStore = useMenuStore();
let selectedAction: CommandInvocation | undefined;
let lastFocused: HTMLElement | undefined;

function recordFocus(): void {
  const focused = document.activeElement;
  if (focused instanceof HTMLElement && !focused.closest('[role^=menu]')) lastFocused = focused;
}

/**
 * Restores the focus first, so that the command acts on the element that was focused before the menu opened,
 * as with a native menu.
 */
function runSelectedAction(event: Event): void {
  if (!selectedAction) return;
  event.preventDefault();
  lastFocused?.focus();
  runMenuAction(selectedAction);
  selectedAction = undefined;
}
</script>

<template>
  <MenubarRoot class="menu-bar" aria-label="Menus" loop @pointerdown.capture="recordFocus">
    <MenubarMenu v-for="menu in menuStore.menus" :key="menu.label">
      <MenubarTrigger class="bare-button trigger">{{ menu.label }}</MenubarTrigger>
      <MenubarPortal>
        <MenubarContent class="menu-list" :side-offset="4" loop @close-auto-focus="runSelectedAction">
          <MenuItems :groups="menu.groups" @choose="selectedAction = $event" />
        </MenubarContent>
      </MenubarPortal>
    </MenubarMenu>
  </MenubarRoot>
</template>

<style scoped>
.menu-bar {
  display: flex;
}
.trigger {
  height: var(--control-height);
  padding: 0 var(--space-2);
  border-radius: var(--radius);
}
.trigger:hover,
.trigger[data-state='open'] {
  background: var(--surface-hover);
}
</style>
