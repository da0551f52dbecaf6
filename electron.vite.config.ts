import { resolve } from 'node:path';
import vue from '@vitejs/plugin-vue';
import { defineConfig, type MainViteConfig } from 'electron-vite';

const resolveProjectPath = (path: string): string => resolve(import.meta.dirname, path);

/** One CommonJS file with its libraries inside, which is all that a sandboxed preload can load. */
function createSingleFileConfig(name: string): MainViteConfig {
  return {
    build: {
      externalizeDeps: false,
      rolldownOptions: {
        input: { [name]: resolveProjectPath(`electron/${name}.ts`) },
        output: { format: 'cjs', entryFileNames: '[name].cjs' },
      },
    },
  };
}

export default defineConfig({
  main: createSingleFileConfig('main'),
  preload: createSingleFileConfig('preload'),
  renderer: {
    root: resolveProjectPath('renderer'),
    plugins: [vue()],
    worker: { format: 'es' },
    build: {
      // The browser fallback runs this same build, in browsers older than Electron's Chromium.
      target: 'es2025',
      minify: true,
      reportCompressedSize: false,
      chunkSizeWarningLimit: 5000,
      // The content security policy allows no fonts in data: URLs.
      assetsInlineLimit: 0,
      rolldownOptions: { input: resolveProjectPath('renderer/index.html') },
    },
  },
});
