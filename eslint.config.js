import js from '@eslint/js';
import nx from '@nx/eslint-plugin';
import { defineConfig } from 'eslint/config';
import { createProjectGraphAsync } from 'nx/src/devkit-exports';
import typescript from 'typescript-eslint';

// The boundary rule reads Nx's cached graph, and passes everything if there is none.
await createProjectGraphAsync();

/** A project's tag is in its package.json. It may import projects of its own layer and of these. */
const layer = (name, ...below) => ({
  sourceTag: `layer:${name}`,
  onlyDependOnLibsWithTags: [name, ...below].map((tag) => `layer:${tag}`),
});
const depConstraints = [
  layer('base'),
  layer('data', 'base'),
  layer('model', 'base', 'data'),
  layer('runtime', 'base', 'data', 'model'),
  layer('study', 'base', 'data', 'model'),
  layer('results', 'base', 'data', 'model', 'study'),
  layer('training', 'base', 'data', 'model', 'runtime', 'study', 'results'),
  layer('runs', 'base', 'data', 'model', 'runtime', 'study', 'results', 'training'),
  layer('service', 'base', 'data', 'model', 'runtime', 'study', 'results', 'runs'),
  { sourceTag: 'layer:entry', notDependOnLibsWithTags: ['layer:entry', 'layer:check'] },
  { sourceTag: 'layer:check', onlyDependOnLibsWithTags: ['*'] },
];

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
      '@typescript-eslint/no-restricted-imports': [
        'error',
        {
          patterns: [
            { group: ['@tensorflow/*'], allowTypeImports: true, message: 'Take tf from @birte/graph.' },
          ],
        },
      ],
      '@typescript-eslint/consistent-type-imports': ['error', { disallowTypeAnnotations: false }],
    },
  },
  {
    files: ['**/*.test.ts'],
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector:
            "ExpressionStatement > CallExpression[callee.object.name='fc'][callee.property.name='assert']",
          message: 'Await fc.assert, or the test ends before the property can fail.',
        },
      ],
    },
  },
  {
    files: ['*/**/*.ts'],
    plugins: { '@nx': nx },
    rules: {
      // A package that one command loads lazily may be imported plainly by another.
      '@nx/enforce-module-boundaries': [
        'error',
        { depConstraints, checkDynamicDependenciesExceptions: ['@birte/**'] },
      ],
    },
  },
);
