import { SlidersHorizontal } from '@lucide/vue';
import type { View } from '../../shell/views';

export default {
  title: 'Try',
  order: 1,
  icon: SlidersHorizontal,
  load: () => import('./TryView.vue'),
} satisfies View;
