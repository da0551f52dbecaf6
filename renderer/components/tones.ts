import { CircleAlert, CircleCheck, Info, TriangleAlert } from '@lucide/vue';
import type { Component } from 'vue';

export type Tone = 'info' | 'good' | 'warn' | 'bad';

/** Each tone has an icon, so that no information is conveyed by colour alone. */
export const TONE_ICONS: Record<Tone, Component> = {
  info: Info,
  good: CircleCheck,
  warn: TriangleAlert,
  bad: CircleAlert,
};
