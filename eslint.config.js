import js from '@eslint/js';
import prettier from 'eslint-config-prettier';
import { createNodeResolver, importX } from 'eslint-plugin-import-x';
import vue from 'eslint-plugin-vue';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

const TESTS = ['**/*.test.ts', '**/testing/**', 'e2e/**'];
const PLATFORM_MODULES = ['node:*', 'vue', 'pinia', 'monaco-editor*', 'chart.js*', 'electron*'];

const PLATFORM_GLOBALS = ['window', 'document', 'self', 'navigator', 'process', 'Buffer', 'fetch'];

// Lowest first. A module may import only from earlier layers, and from its own directory.
const SHARED_LAYERS = [
  ['math.ts', 'random.ts', 'step-budget.ts', 'version.ts', 'collections'],
  ['fuzzy'],
  ['rule-base.ts'],
  ['problem.ts', 'text'],
  ['logic'],
  ['decision-table'],
  ['inference'],
  ['language'],
  ['explain', 'regions', 'data-files'],
  ['batch', 'audit', 'formats'],
  ['diff', 'report', 'learning'],
  ['index.ts', 'app'],
];
const RENDERER_LAYERS = [
  ['styles', 'engine', 'host'],
  ['state'],
  ['components'],
  ['charts', 'shell'],
  ['convert', 'editor', 'data'],
  ['files'],
  ['help', 'menu', 'new'],
  ['try', 'table', 'map', 'audit', 'batch', 'learn'].map((view) => `views/${view}`),
  ['reports'],
];
const CLI_LAYERS = [['app', 'infer'], ['learning'], ['commands']];

/** Returns the `no-restricted-paths` zones that enforce `layers` under the directory `root`. */
function createLayerZones(root, layers) {
  return layers.flatMap((layer, layerIndex) =>
    layer.flatMap((name) =>
      layers
        .slice(layerIndex)
        .flat()
        .filter((other) => other !== name)
        .map((other) => ({ target: `${root}/${name}`, from: `${root}/${other}` })),
    ),
  );
}

const LAYER_ZONES = [
  ...createLayerZones('.', [['shared'], ['renderer', 'electron'], ['cli']]),
  ...createLayerZones('shared', SHARED_LAYERS),
  ...createLayerZones('renderer', RENDERER_LAYERS),
  ...createLayerZones('cli', CLI_LAYERS),
];

export default defineConfig(
  { ignores: ['out', 'dist', 'test-results', 'playwright-report'] },
  js.configs.recommended,
  typescript.configs.strict,
  vue.configs['flat/recommended'],
  prettier,
  {
    languageOptions: {
      globals: { ...globals.browser, ...globals.node },
      parserOptions: { parser: typescript.parser },
    },
    rules: { eqeqeq: 'error', 'vue/no-v-html': 'error', 'vue/require-default-prop': 'off' },
  },
  {
    files: ['**/*.ts', '**/*.vue'],
    ignores: TESTS,
    plugins: { 'import-x': importX },
    settings: {
      'import-x/extensions': ['.ts', '.vue'],
      'import-x/parsers': { 'vue-eslint-parser': ['.vue'] },
      'import-x/resolver-next': [createNodeResolver({ extensions: ['.ts'] })],
    },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      'import-x/no-restricted-paths': ['error', { zones: LAYER_ZONES }],
      'import-x/no-cycle': ['error', { ignoreExternal: true }],
    },
  },
  {
    // The engine runs unchanged in the window, its workers, the command line and other people's programs.
    files: ['shared/**/*.ts'],
    ignores: TESTS,
    rules: {
      'no-restricted-imports': ['error', { patterns: PLATFORM_MODULES }],
      'no-restricted-globals': ['error', ...PLATFORM_GLOBALS],
    },
  },
  {
    files: TESTS,
    rules: {
      '@typescript-eslint/no-non-null-assertion': 'off',
      'no-restricted-syntax': [
        'error',
        {
          selector:
            'ExpressionStatement > CallExpression:matches([callee.object.name="fc"][callee.property.name="assert"], [callee.name="runSeededProperty"])',
          message: 'A property runs asynchronously. Await it, or its failure is not reported by this test.',
        },
      ],
    },
  },
);
