import { join } from 'node:path';
import { writeOutput } from '@birte/platform';
import { toGraphml } from './graphml.ts';
import type { KnowledgeGraph } from './knowledge-graph.ts';
import { toNeo4j } from './neo4j.ts';
import { iriMaker } from './rdf-terms.ts';
import { toTurtle } from './turtle.ts';

export const graphFormats = ['graphml', 'neo4j', 'turtle'] as const;
export type GraphFormat = (typeof graphFormats)[number];

export interface GraphOutput {
  format: GraphFormat;
  /** A file, or for `neo4j` a folder. */
  out: string;
  /** How Turtle's IRIs begin. */
  base?: string;
}

const CHUNK_CHARACTERS = 1 << 16;

/** A write for each node would cost more than making it. */
function* chunks(pieces: Iterable<string>): Generator<string> {
  let chunk = '';
  for (const piece of pieces) {
    chunk += piece;
    if (chunk.length < CHUNK_CHARACTERS) continue;
    yield chunk;
    chunk = '';
  }
  yield chunk;
}

/** The files that an output consists of. It refuses a bad `base`, so call it before a long read. */
export function outputFiles({ format, out, base }: GraphOutput): string[] {
  if (base !== undefined) iriMaker(base);
  return format === 'neo4j' ? [join(out, 'nodes.csv'), join(out, 'relationships.csv')] : [out];
}

/** Writes a graph whole, or leaves what was there. */
export async function writeGraph(graph: KnowledgeGraph, output: GraphOutput): Promise<void> {
  const [file, secondFile] = outputFiles(output);
  if (output.format === 'graphml') return writeOutput(file, chunks(toGraphml(graph)));
  if (output.format === 'turtle') return writeOutput(file, chunks(toTurtle(graph, output.base)));
  const { nodes, relationships } = toNeo4j(graph);
  // The nodes stay a draft until the relationships are written, as the ids of two graphs must not mix.
  async function* nodesThenRelationships(): AsyncGenerator<string> {
    yield* chunks(nodes);
    await writeOutput(secondFile, chunks(relationships));
  }
  return writeOutput(file, nodesThenRelationships());
}
