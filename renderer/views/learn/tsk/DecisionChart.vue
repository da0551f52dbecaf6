<script setup lang="ts">
import type { ChartArea, ChartConfiguration } from 'chart.js';
import { computed, shallowRef } from 'vue';
import type { DecisionGraph, RowNovelty } from '../../../../shared/learning/tsk/decision-graph';
import { formatNumber } from '../../../../shared/text/numbers';
import ChartCanvas from '../../../charts/ChartCanvas.vue';
import { createAxisStyle, getThemeColour } from '../../../charts/theme';
import { scoreToCoordinate, createScoreAxis, computeAxisRange } from './score-axis';
import ThresholdLine from './ThresholdLine.vue';

const props = defineProps<{
  graph: DecisionGraph;
  getLineNumber: (rowIndex: number) => number;
  description: string;
}>();
const threshold = defineModel<number>({ required: true });
defineEmits<{ commit: [] }>();

type Point = RowNovelty & { x: number; y: number };

/** Above this row count, points in the same grid cell are drawn once, which keeps dragging responsive. */
const MAX_POINTS = 3000;
const GRID_CELLS_PER_AXIS = 120;

const chartArea = shallowRef<ChartArea>();
const yRange = computed(() =>
  computeAxisRange([props.graph.threshold, ...props.graph.rows.map(({ score }) => score)]),
);

/**
 * The x axis: isolation level, or line number if there are no networks, since all rows then have the same
 * isolation level.
 */
const xAxis = computed(() => {
  const { rows, networkCount } = props.graph;
  if (networkCount > 0) {
    const range = computeAxisRange(rows.map(({ isolation }) => isolation));
    return {
      scale: createScoreAxis('Isolation level (lower is more isolated)', range),
      getX: ({ isolation }: RowNovelty) => scoreToCoordinate(isolation),
    };
  }
  const max = rows.reduce((maxSoFar, { row }) => Math.max(maxSoFar, props.getLineNumber(row) + 1), 0);
  return {
    scale: { ...createAxisStyle('Line in the file'), min: 0, max },
    getX: ({ row }: RowNovelty) => props.getLineNumber(row),
  };
});

const points = computed((): Point[] => {
  const { scale, getX } = xAxis.value;
  const allPoints = props.graph.rows.map((row) => ({
    ...row,
    x: getX(row),
    y: scoreToCoordinate(row.score),
  }));
  if (allPoints.length <= MAX_POINTS) return allPoints;
  const toGridCell = (coordinate: number, { min, max }: typeof yRange.value): number =>
    Math.round((GRID_CELLS_PER_AXIS * (coordinate - min)) / (max - min));
  return [
    ...new Map(
      allPoints.map((point) => [`${toGridCell(point.x, scale)} ${toGridCell(point.y, yRange.value)}`, point]),
    ).values(),
  ];
});

const config = computed((): ChartConfiguration<'scatter', Point[]> => ({
  type: 'scatter',
  data: {
    datasets: [
      {
        label: 'Flagged',
        data: points.value.filter(({ score }) => score < threshold.value),
        pointStyle: 'crossRot',
        pointRadius: 5,
        borderWidth: 1.5,
        borderColor: getThemeColour('--bad'),
      },
      {
        label: 'Like the others',
        data: points.value.filter(({ score }) => score >= threshold.value),
        pointRadius: 2.5,
        borderWidth: 0,
        backgroundColor: getThemeColour('--accent', 0.5),
      },
    ],
  },
  options: {
    parsing: false,
    scales: { x: xAxis.value.scale, y: createScoreAxis('Outlier score (lower is stranger)', yRange.value) },
    plugins: {
      legend: {
        display: true,
        position: 'bottom',
        labels: { usePointStyle: true, boxHeight: 6 },
        onClick: () => {},
      },
      tooltip: {
        callbacks: {
          label: ({ raw }) =>
            `Line ${props.getLineNumber((raw as Point).row)}: score ${formatNumber((raw as Point).score, 3)}`,
        },
      },
    },
  },
  plugins: [{ id: 'area', afterLayout: (chart) => void (chartArea.value = { ...chart.chartArea }) }],
}));
</script>

<template>
  <div class="plot">
    <ChartCanvas :config label="Decision graph: each row's outlier score" />
    <ThresholdLine
      v-if="chartArea"
      v-model="threshold"
      :area="chartArea"
      :range="yRange"
      :description
      @commit="$emit('commit')"
    />
  </div>
</template>

<style scoped>
.plot {
  position: relative;
  height: 280px;
}
</style>
