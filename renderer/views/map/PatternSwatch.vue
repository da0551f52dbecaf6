<script setup lang="ts">
import { useTemplateRef, watchPostEffect } from 'vue';
import { STATUSES, type Status } from '../../../shared/rule-base';
import { getThemeColour } from '../../charts/theme';
import { parseHexColour } from './colours';
import { paintMap } from './paint';

const SIZE_PX = 16;
const props = defineProps<{ status: Status }>();
const canvas = useTemplateRef('canvas');

watchPostEffect(() => {
  const blankColour = parseHexColour(getThemeColour('--surface-sunken'));
  const singleCellMap = {
    columnCount: 1,
    rowCount: 1,
    values: Float64Array.of(NaN),
    statuses: Uint8Array.of(STATUSES.indexOf(props.status)),
  };
  canvas.value
    ?.getContext('2d')
    ?.putImageData(
      paintMap(singleCellMap, { getColour: () => blankColour, blankColour }, SIZE_PX, SIZE_PX),
      0,
      0,
    );
});
</script>

<template>
  <canvas ref="canvas" :width="SIZE_PX" :height="SIZE_PX" aria-hidden="true" />
</template>
