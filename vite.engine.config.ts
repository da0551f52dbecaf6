import { defineConfig } from 'vite';

/** What `import … from 'lacuna'` loads: the engine with its libraries inside, for Node and browsers alike. */
export default defineConfig({
  build: {
    target: 'es2025',
    outDir: 'out/engine',
    minify: false,
    lib: { entry: 'shared/index.ts', formats: ['es'], fileName: 'index' },
  },
});
