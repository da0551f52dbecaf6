<script setup lang="ts">
import {
  Ban,
  CircleCheck,
  CircleDashed,
  CornerDownRight,
  GitCommitHorizontal,
  MoveUpRight,
} from '@lucide/vue';
import type { Component } from 'vue';
import type { Status } from '../../shared/rule-base';
import ToneBadge from './ToneBadge.vue';

defineProps<{ status: Status }>();

const STATUS_BADGES: Record<Status, { label: string; icon: Component; description: string }> = {
  matched: { label: 'Matched', icon: CircleCheck, description: 'A rule fired.' },
  otherwise: {
    label: 'Otherwise',
    icon: CornerDownRight,
    description: 'No rule fired, so “otherwise” answered.',
  },
  interpolated: {
    label: 'Interpolated',
    icon: GitCommitHorizontal,
    description: 'No rule fired, so it was worked out from the closest rules.',
  },
  extrapolated: {
    label: 'Extrapolated',
    icon: MoveUpRight,
    description: 'It lies beyond what the rules describe.',
  },
  incomplete: { label: 'Incomplete', icon: CircleDashed, description: 'An unknown input could change it.' },
  undecided: { label: 'Undecided', icon: Ban, description: 'The rules give no answer here.' },
};
</script>

<template>
  <ToneBadge
    :icon="STATUS_BADGES[status].icon"
    :title="STATUS_BADGES[status].description"
    :style="{ '--tone': `var(--status-${status})` }"
  >
    {{ STATUS_BADGES[status].label }}
  </ToneBadge>
</template>
