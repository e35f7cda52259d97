// Rewrites data/sample. Run it with `npx nx run tools:sample`.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { toJsonLine } from '@birte/datasets';
import { packageRoot } from '@birte/platform';
import { generateSample } from './generate.ts';

const folder = join(packageRoot, 'data', 'sample');
mkdirSync(folder, { recursive: true });
for (const [split, examples] of Object.entries(generateSample()))
  writeFileSync(join(folder, `${split}.jsonl`), examples.map(toJsonLine).join(''));
