<script setup lang="ts">
import type { Variable } from '../../../shared/rule-base';
import { formatValue } from '../../../shared/text/numbers';
import { getSliderStep, getKeyStepCount } from '../../components/value-steps';

/** A slider handle. `move` reports the total distance since `begin`, in the variable's units. */
const props = defineProps<{ label: string; variable: Variable; value: number; unitsPerPixel: number }>();
const emit = defineEmits<{ begin: []; move: [distance: number]; commit: []; cancel: [] }>();
let dragStartX: number | undefined;

function handlePointerDown(event: PointerEvent): void {
  if (event.button !== 0) return;
  (event.currentTarget as Element).setPointerCapture(event.pointerId);
  dragStartX = event.clientX;
  emit('begin');
}

function handlePointerMove({ clientX }: PointerEvent): void {
  if (dragStartX !== undefined) emit('move', (clientX - dragStartX) * props.unitsPerPixel);
}

function commitDrag(): void {
  dragStartX = undefined;
  emit('commit');
}

function cancelDrag(): void {
  dragStartX = undefined;
  emit('cancel');
}

function handleKeyDown(event: KeyboardEvent): void {
  const stepCount = getKeyStepCount(event);
  if (stepCount === 0) return;
  event.preventDefault();
  emit('begin');
  emit('move', stepCount * getSliderStep(props.variable));
}
</script>

<template>
  <span
    class="handle"
    role="slider"
    tabindex="0"
    :aria-label="label"
    :aria-valuemin="variable.min"
    :aria-valuemax="variable.max"
    :aria-valuenow="value"
    :aria-valuetext="formatValue(variable, value)"
    @pointerdown="handlePointerDown"
    @pointermove="handlePointerMove"
    @pointerup="commitDrag"
    @pointercancel="cancelDrag"
    @keydown="handleKeyDown"
    @keydown.esc="cancelDrag"
    @keyup="getKeyStepCount($event) !== 0 && commitDrag()"
    @blur="dragStartX === undefined && commitDrag()"
  >
    <slot />
  </span>
</template>

<style scoped>
.handle {
  position: absolute;
  translate: -50% -50%;
  cursor: ew-resize;
  touch-action: none;
  user-select: none;
}
</style>
