<script setup lang="ts">
import { computed } from 'vue';
import { createTermGeometry } from '../../../shared/fuzzy/term-geometry';
import { printObserved } from '../../../shared/language/observed';
import type { Observed, Variable } from '../../../shared/rule-base';
import { getSliderStep, getKeyStepCount } from '../../components/value-steps';
import { getSliderPosition, moveValueTo } from './slider-value';

const MAX_DRAWN_TERMS = 15;

const props = defineProps<{ variable: Variable; cutoff: number }>();
const value = defineModel<Observed>({ required: true });
const position = computed(() => getSliderPosition(props.variable, value.value));

/** SVG polygon points of each term. They are drawn on the track to show the gaps between terms. */
const termPolygons = computed(() => {
  const { min, max, terms } = props.variable;
  return terms.slice(0, MAX_DRAWN_TERMS).map(({ shape }) => {
    const vertices = createTermGeometry(shape, min, max, props.cutoff).vertices;
    return `0,1 ${vertices.map(([x, y]) => `${(x - min) / (max - min)},${1 - y}`).join(' ')} 1,1`;
  });
});

function moveThumb(newPosition: number): void {
  value.value = moveValueTo(props.variable, value.value, newPosition);
}

/** Replaces native stepping, which counts from `min` and so seldom gives round values. */
function handleKeyDown(event: KeyboardEvent): void {
  const stepCount = getKeyStepCount(event);
  if (stepCount === 0) return;
  event.preventDefault();
  moveThumb(position.value + stepCount * getSliderStep(props.variable));
}
</script>

<template>
  <div class="slider" :class="{ unknown: value === null }">
    <svg
      viewBox="0 0 1 1"
      preserveAspectRatio="none"
      aria-hidden="true"
      :fill-opacity="Math.min(0.2, 0.8 / termPolygons.length)"
    >
      <polygon v-for="(points, index) in termPolygons" :key="index" :points="points" />
    </svg>
    <input
      type="range"
      step="any"
      :min="variable.min"
      :max="variable.max"
      :value="position"
      :aria-label="variable.name"
      :aria-valuetext="
        value === null ? 'unknown' : `${printObserved(variable, value)} ${variable.unit ?? ''}`
      "
      @input="moveThumb(($event.target as HTMLInputElement).valueAsNumber)"
      @keydown="handleKeyDown"
    />
  </div>
</template>

<style scoped>
.slider {
  --thumb: var(--accent);
  position: relative;
  height: 24px;
}
.unknown {
  --thumb: var(--border-strong);
}
svg {
  position: absolute;
  top: 3px;
  left: 7px;
  width: calc(100% - 14px);
  height: 12px;
  border-bottom: 2px solid var(--border-strong);
  box-sizing: content-box;
  fill: var(--text-muted);
}
input {
  position: absolute;
  top: 4px;
  width: 100%;
  height: 24px;
  margin: 0;
  background: none;
  appearance: none;
  cursor: pointer;
  outline: 0;
}
input::-webkit-slider-thumb {
  width: 14px;
  height: 14px;
  border: 2px solid var(--surface);
  border-radius: 50%;
  background: var(--thumb);
  appearance: none;
}
input::-moz-range-thumb {
  width: 10px;
  height: 10px;
  border: 2px solid var(--surface);
  border-radius: 50%;
  background: var(--thumb);
}
input:focus-visible::-webkit-slider-thumb {
  box-shadow: 0 0 0 2px var(--accent);
}
input:focus-visible::-moz-range-thumb {
  box-shadow: 0 0 0 2px var(--accent);
}
</style>
