import '@fontsource-variable/inter/wght.css';
import '@fontsource-variable/jetbrains-mono/wght.css';
import './styles/tokens.css';
import './styles/base.css';
import { createPinia } from 'pinia';
import { createApp } from 'vue';
import App from './App.vue';

const setupFunctions = import.meta.glob<() => void>(['./*/setup.ts', './views/*/setup.ts'], {
  eager: true,
  import: 'default',
});

const app = createApp(App).use(createPinia());
for (const setUp of Object.values(setupFunctions)) setUp();
app.mount('#app');
