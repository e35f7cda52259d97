import { existsSync, fstatSync, statSync } from 'node:fs';
import {
  graphFormats,
  type KindOptions,
  type KnowledgeGraph,
  outputFiles,
  readGraph,
  writeGraph,
} from '@birte/knowledge-graph';
import { notice, pickName, UserError } from '@birte/platform';
import { columns, printResult } from '../output.ts';

export interface GraphFlags extends KindOptions {
  out: string;
  format?: string;
  base?: string;
  json?: boolean;
}

const MOST_SHOWN = 5;

/** The nodes with the most edges, among which a word that should not be one node shows. */
function busiestNodes({ nodes, edges }: KnowledgeGraph): { name: string; type?: string; edges: number }[] {
  const degrees = new Uint32Array(nodes.length);
  for (const { subject, object } of edges) for (const id of [subject, object]) degrees[id]++;
  return nodes
    .filter(({ id }) => degrees[id] > 1)
    .sort((a, b) => degrees[b.id] - degrees[a.id])
    .slice(0, MOST_SHOWN)
    .map(({ id, name, type }) => ({ name, type, edges: degrees[id] }));
}

function isStandardOutput(path: string): boolean {
  const [file, stdout] = [existsSync(path) && statSync(path), fstatSync(process.stdout.fd)];
  return file && file.dev === stdout.dev && file.ino === stdout.ino;
}

export async function graph(paths: string[], flags: GraphFlags): Promise<void> {
  const given = flags.format ?? (/\.ttl$/i.test(flags.out) ? 'turtle' : 'graphml');
  const output = { format: pickName('format', given, graphFormats), out: flags.out, base: flags.base };
  if (output.base !== undefined && output.format !== 'turtle')
    throw new UserError('--base names IRIs, which only --format turtle has.');
  if (paths.length === 0 && process.stdin.isTTY)
    throw new UserError('Name the files to read, or pipe the output of "birte extract" in.');
  const files = outputFiles(output);
  const { graph, notes } = await readGraph(paths.length > 0 ? paths : ['-'], { ...flags, outputs: files });
  notes.forEach(notice);
  await writeGraph(graph, output);
  if (isStandardOutput(flags.out)) return;

  const [nodes, edges, busiest] = [graph.nodes.length, graph.edges.length, busiestNodes(graph)];
  const triples = graph.edges.reduce((sum, { count }) => sum + count, 0);
  printResult(flags, { nodes, edges, triples, files, busiest }, () => {
    const rows = busiest.map(({ name, type, edges }) => [edges, type ?? '', name]);
    const tables: (string | number)[][][] = [
      [
        ['triples', 'nodes', 'edges'],
        [triples, nodes, edges],
      ],
    ];
    if (rows.length > 0) tables.push([['edges', 'type', 'busiest nodes'], ...rows]);
    return [...tables.map(columns), `Wrote ${files.join(' and ')}.`].join('\n\n');
  });
}
