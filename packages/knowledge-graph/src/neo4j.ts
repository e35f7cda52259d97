// The two files of `neo4j-admin database import full`. They are not for spreadsheets: a name that begins
// with = is left as it is, since Neo4j would keep an added apostrophe as part of the name.
import { stringify } from 'csv-stringify/sync';
import type { KnowledgeGraph } from './knowledge-graph.ts';
import { kindClasses } from './node-kind.ts';

const ROWS_AT_ONCE = 200;

/**
 * The importer splits a list at every semicolon, and has no escape. U+037E looks the same, and Unicode
 * normalisation turns it back into one.
 */
function list(items: readonly string[]): string | undefined {
  return items.map((item) => item.replaceAll(';', '\u037e')).join(';') || undefined;
}

/** Neo4j refuses a label or a relationship type that has a NUL. */
function token(name: string): string {
  return name.replaceAll('\0', '␀');
}

function* csv<Item>(header: string, items: Item[], row: (item: Item) => unknown[]): Generator<string> {
  yield `${header}\n`;
  for (let from = 0; from < items.length; from += ROWS_AT_ONCE)
    yield stringify(items.slice(from, from + ROWS_AT_ONCE).map(row), { quoted_string: true });
}

/** The pieces of each file. */
export function toNeo4j(graph: KnowledgeGraph): Record<'nodes' | 'relationships', Iterable<string>> {
  return {
    nodes: csv(
      'id:ID,:LABEL,name,type,aliases:string[],count:long,score:double,sources:string[]',
      graph.nodes,
      ({ id, name, type, kind, aliases, count, score, sources }) => {
        const labels = new Set([kindClasses[kind], ...(type ? [token(type)] : [])]);
        return [`n${id}`, list([...labels]), name, type, list(aliases), count, score, list(sources)];
      },
    ),
    relationships: csv(
      ':START_ID,:TYPE,:END_ID,count:long,score:double,sources:string[],evidence',
      graph.edges,
      ({ subject, relation, object, count, score, sources, evidence }) => [
        `n${subject}`,
        token(relation),
        `n${object}`,
        count,
        score,
        list(sources),
        JSON.stringify(evidence),
      ],
    ),
  };
}
