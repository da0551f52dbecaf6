import { Sheet } from '@lucide/vue';
import type { View } from '../../shell/views';

export default {
  title: 'Batch',
  order: 5,
  icon: Sheet,
  load: () => import('./BatchView.vue'),
} satisfies View;
