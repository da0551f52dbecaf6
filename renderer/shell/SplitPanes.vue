<script setup lang="ts">
import { clamp } from '../../shared/math';
import { SPLIT_PERCENT, useLayoutStore } from '../state/layout';

const KEY_STEP_PERCENT = 2;
const layout = useLayoutStore();

function setSplit(percent: number): void {
  layout.split = clamp(percent, SPLIT_PERCENT.min, SPLIT_PERCENT.max);
}

function startDrag(event: PointerEvent): void {
  (event.target as Element).setPointerCapture(event.pointerId);
}

function handleDrag(event: PointerEvent): void {
  if ((event.target as Element).hasPointerCapture(event.pointerId))
    setSplit((100 * event.clientX) / innerWidth);
}
</script>

<template>
  <main class="panes" :style="{ gridTemplateColumns: `${layout.split}% 1px minmax(0, 1fr)` }">
    <slot name="left" />
    <div
      class="divider"
      role="separator"
      tabindex="0"
      aria-label="Width of the editor"
      aria-orientation="vertical"
      :aria-valuemin="SPLIT_PERCENT.min"
      :aria-valuemax="SPLIT_PERCENT.max"
      :aria-valuenow="Math.round(layout.split)"
      @pointerdown.prevent="startDrag"
      @pointermove="handleDrag"
      @dblclick="setSplit(SPLIT_PERCENT.default)"
      @keydown.left="setSplit(layout.split - KEY_STEP_PERCENT)"
      @keydown.right="setSplit(layout.split + KEY_STEP_PERCENT)"
    />
    <slot name="right" />
  </main>
</template>

<style scoped>
.panes {
  display: grid;
  grid-template-rows: minmax(0, 1fr);
  min-height: 0;
}
.divider {
  position: relative;
  z-index: 5;
  background: var(--border);
  cursor: col-resize;
  outline: 0;
  touch-action: none;
}
.divider::after {
  position: absolute;
  inset: 0 -5px 0 -1px;
  content: '';
}
.divider:is(:hover, :focus-visible) {
  background: var(--accent);
  box-shadow: 0 0 0 1px var(--accent);
}
</style>
