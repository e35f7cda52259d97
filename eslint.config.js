import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';

/** The projects that each project may import. Only tensor, core and training reach TensorFlow. */
const mayImport = {
  'packages/platform': [],
  'packages/native': ['platform'],
  'packages/pretrained': ['platform'],
  'packages/datasets': ['platform'],
  'packages/metrics': ['platform', 'datasets'],
  'packages/ablations': ['platform', 'datasets', 'pretrained'],
  'packages/tensor': ['platform', 'native'],
  'packages/core': ['platform', 'datasets', 'pretrained', 'ablations', 'tensor'],
  'packages/training': [
    'platform',
    'datasets',
    'metrics',
    'pretrained',
    'ablations',
    'tensor',
    'core',
    'results',
  ],
  'packages/extraction': ['platform', 'datasets', 'training'],
  'packages/results': ['platform', 'datasets', 'metrics', 'ablations'],
  'packages/queue': ['platform', 'datasets', 'ablations', 'results'],
  'packages/report': ['platform', 'datasets', 'metrics', 'ablations', 'results', 'experiments'],
  experiments: ['platform', 'datasets', 'metrics', 'ablations'],
};

const importRules = Object.entries(mayImport).map(([project, allowed]) => ({
  files: [`${project}/src/**/*.ts`],
  ignores: ['**/*.test.ts', '**/testing/**'],
  rules: {
    'no-restricted-imports': [
      'error',
      {
        patterns: [
          {
            group: ['@birte/*', ...allowed.map((name) => `!@birte/${name}`)],
            message: `${project} may import only: ${allowed.join(', ')}.`,
          },
          { group: ['@tensorflow/*'], allowTypeImports: true, message: 'Take tf from @birte/tensor.' },
        ],
      },
    ],
  },
}));

export default defineConfig(
  { ignores: ['dist', '.birte', '.nx', 'report'] },
  js.configs.recommended,
  typescript.configs.recommended,
  {
    files: ['**/*.js'],
    languageOptions: { globals: { process: 'readonly', console: 'readonly', URL: 'readonly' } },
  },
  {
    files: ['**/*.ts'],
    ignores: ['**/*.test.ts', '**/testing/**'],
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/consistent-type-imports': ['error', { disallowTypeAnnotations: false }],
    },
  },
  importRules,
  {
    files: ['apps/*/src/**/*.ts'],
    ignores: ['**/*.test.ts', '**/testing/**', '**/*.entry.ts'],
    rules: {
      'no-restricted-imports': [
        'error',
        {
          patterns: [
            {
              group: ['@birte/tensor', '@birte/core', '@birte/training', '@tensorflow/*'],
              allowTypeImports: true,
              message: 'These load TensorFlow: use import() where it is needed, or a process of its own.',
            },
          ],
        },
      ],
    },
  },
);
