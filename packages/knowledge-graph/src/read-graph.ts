import { existsSync, realpathSync } from 'node:fs';
import { getHeapStatistics } from 'node:v8';
import { visitExamples } from '@birte/datasets';
import { UserError } from '@birte/platform';
import { graphBuilder } from './build.ts';
import type { KnowledgeGraph } from './knowledge-graph.ts';
import type { KindOptions } from './node-kind.ts';

export interface ReadOptions extends KindOptions {
  /** The files that the graph will replace. None may be among those read. */
  outputs?: string[];
}

const TRIPLES_BETWEEN_CHECKS = 20_000;
const FULL_HEAP = 0.8;

/** Past the heap's limit, Node would crash with no word of the cause. */
function checkMemory(): void {
  const { used_heap_size: used, heap_size_limit: limit } = getHeapStatistics();
  if (used < FULL_HEAP * limit) return;
  const megabytes = Math.round(limit / 2 ** 20);
  throw new UserError(
    `the graph does not fit in Node's ${megabytes} MB of memory. Split the input, or set NODE_OPTIONS=--max-old-space-size=${2 * megabytes}`,
  );
}

/**
 * Streams files and folders in any format that we read into a graph; `-` is standard input. A record that
 * names no source has its file as one, and its number there as its id. `notes` says what was left out.
 */
export async function readGraph(
  paths: string[],
  options: ReadOptions = {},
): Promise<{ graph: KnowledgeGraph; notes: string[] }> {
  const builder = graphBuilder(options);
  const real = (path: string): string => (existsSync(path) ? realpathSync(path) : path);
  const outputs = new Set(options.outputs?.filter(existsSync).map(real));
  const notes: string[] = [];
  let [lastFile, unchecked] = ['', 0];
  for (const path of paths) {
    const isPiped = path === '-';
    const found = await visitExamples(
      isPiped ? 'standard input' : path,
      (example, { file, record }) => {
        if (file !== lastFile && outputs.has(real(file)))
          throw new UserError('the graph would replace this file. Choose another --out');
        lastFile = file;
        const hasSource = example.source !== undefined;
        builder.add(hasSource ? example : { id: record, ...example, source: isPiped ? undefined : file });
        unchecked += 1 + example.triples.length;
        if (unchecked < TRIPLES_BETWEEN_CHECKS) return;
        unchecked = 0;
        checkMemory();
      },
      { stream: isPiped ? process.stdin : undefined },
    );
    notes.push(...found);
  }
  return { graph: builder.graph(), notes };
}
