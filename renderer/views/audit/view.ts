import { ShieldCheck } from '@lucide/vue';
import type { View } from '../../shell/views';

export default {
  title: 'Audit',
  order: 4,
  icon: ShieldCheck,
  load: () => import('./AuditView.vue'),
} satisfies View;
