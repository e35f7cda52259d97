// Rebuilds the manual's tables and figure from the recorded runs: npm run tables
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { packageRoot } from '@birte/platform';
import { recordedTables } from './recorded-tables.ts';

for (const [path, text] of await recordedTables()) {
  const file = join(packageRoot, path);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
  console.log(`Wrote ${path}`);
}
