import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { locate } from './locate.js';

// With no top-level await here, CommonJS programs can require the library too.
const file = fileURLToPath(locate('apps/library/src/index.ts', 'library.js'));
export const { buildGraph, loadExtractor, readDataset, score, train, UserError, writeGraph } = createRequire(
  import.meta.url,
)(file);
