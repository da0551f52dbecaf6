import { defineConfig } from 'vite';

export default defineConfig({
  ssr: { noExternal: true },
  build: {
    ssr: true,
    target: 'node26',
    // Less to parse at every start.
    minify: true,
    outDir: 'out/cli',
    rolldownOptions: { input: { lacuna: 'cli/main.ts' }, output: { chunkFileNames: '[name]-[hash].js' } },
  },
});
