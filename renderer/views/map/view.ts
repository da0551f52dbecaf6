import { Map as MapIcon } from '@lucide/vue';
import type { View } from '../../shell/views';

export default { title: 'Map', order: 3, icon: MapIcon, load: () => import('./MapView.vue') } satisfies View;
