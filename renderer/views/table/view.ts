import { Table2 } from '@lucide/vue';
import type { View } from '../../shell/views';

export default {
  title: 'Table',
  order: 2,
  icon: Table2,
  load: () => import('./TableView.vue'),
} satisfies View;
