import { Sprout } from '@lucide/vue';
import type { View } from '../../shell/views';

export default {
  title: 'Learn',
  order: 6,
  icon: Sprout,
  isStandalone: true,
  load: () => import('./LearnView.vue'),
} satisfies View;
