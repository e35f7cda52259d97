// Merges records into nodes and edges. It keeps no record, so memory grows only with the graph.
import type { Example } from '@birte/datasets';
import { evidenceFinder, withEvidence } from './evidence.ts';
import type { GraphEdge, GraphNode, KnowledgeGraph, Support } from './knowledge-graph.ts';
import { type Link, linkMentions, type Mention } from './mentions.ts';
import { kindFinder, type KindOptions } from './node-kind.ts';

export interface GraphBuilder {
  add(example: Example): void;
  /** The graph of the records added so far. */
  graph(): KnowledgeGraph;
}

const NONE: readonly string[] = Object.freeze([]);

/**
 * Whether a value only describes entities, as a year of birth does. It then has a node for each fact, which
 * other texts can confirm. One that joins the parts of a statement, as in 5 → mL → water, must stay whole.
 */
function isAttribute(mention: Mention): boolean {
  const { kind, links } = mention;
  if (kind !== 'value') return false;
  return (
    links.every(({ subject }) => subject.kind === 'entity') ||
    (links.length === 1 && links[0].object.kind === 'entity')
  );
}

export function graphBuilder(options: KindOptions = {}): GraphBuilder {
  const kindOf = kindFinder(options);
  const [nodes, edges]: [GraphNode[], GraphEdge[]] = [[], []];
  const nodesByType = new Map<string | undefined, Map<string, GraphNode>>();
  const edgesByRelation = new Map<string, Map<string, GraphEdge>>();
  // Most nodes and edges have one source and one spelling, so only the others get a collection.
  const manySources = new Map<Support, Set<string>>();
  const manySpellings = new Map<GraphNode, Map<string, number>>();
  const labels = new Map<string, string>();
  const label = (name: string): string => labels.getOrInsertComputed(name, () => name.toWellFormed());
  /** The source of the record in hand. */
  let sources = NONE;

  function support(merged: Support, score: number | undefined): void {
    merged.count++;
    if (score !== undefined) merged.score = Math.max(score, merged.score ?? score);
    if (sources.length > 0 && sources[0] !== merged.sources[0])
      manySources.getOrInsertComputed(merged, () => new Set(merged.sources)).add(sources[0]);
  }

  function newNode({ spelling: name, type, kind }: Mention): GraphNode {
    type &&= label(type);
    const node = { id: nodes.length, name, type, kind, aliases: NONE, count: 0, score: undefined, sources };
    nodes.push(node);
    return node;
  }

  /** Counts a mention towards the node of this key, or towards a node of its own. */
  function nodeOf(mention: Mention, key?: string): GraphNode {
    const byKey = nodesByType.getOrInsertComputed(mention.type && label(mention.type), () => new Map());
    const node =
      key === undefined ? newNode(mention) : byKey.getOrInsertComputed(key, () => newNode(mention));
    if (mention.spelling !== node.name || manySpellings.has(node)) {
      const counts = manySpellings.getOrInsertComputed(node, () => new Map([[node.name, node.count]]));
      counts.set(mention.spelling, (counts.get(mention.spelling) ?? 0) + 1);
    }
    support(node, mention.score);
    return node;
  }

  function add(example: Example): void {
    const source = example.source?.toWellFormed();
    if (source !== sources[0]) sources = source === undefined ? NONE : [source];
    const { mentions, links } = linkMentions(example, kindOf);
    const placed = new Map<Mention, GraphNode>();
    // No name's key has a line break, so a key with one is taken for no entity's.
    for (const mention of mentions) {
      if (mention.kind === 'entity') placed.set(mention, nodeOf(mention, mention.key));
      else if (mention.links.length === 0) nodeOf(mention, `${mention.kind}\n${mention.key}`);
      else if (!isAttribute(mention)) placed.set(mention, nodeOf(mention));
    }

    function endOf(link: Link, role: 'subject' | 'object', relation: string): number {
      const [mention, other] = role === 'subject' ? [link.subject, link.object] : [link.object, link.subject];
      // Case counts in a value: 5 mW is not 5 MW.
      const fact = (): string =>
        `${role} ${placed.get(other)!.id} ${relation}\n${mention.spelling.replace(/\s+/g, '')}`;
      return (placed.get(mention) ?? nodeOf(mention, fact())).id;
    }

    const evidenceOf = evidenceFinder(example, sources[0]);
    for (const link of links) {
      const relation = label(link.triple.relation);
      const [subject, object] = [endOf(link, 'subject', relation), endOf(link, 'object', relation)];
      const edge = edgesByRelation
        .getOrInsertComputed(relation, () => new Map())
        .getOrInsertComputed(`${subject} ${object}`, () => {
          edges.push({ subject, relation, object, count: 0, score: undefined, sources, evidence: [] });
          return edges.at(-1)!;
        });
      support(edge, link.triple.score);
      edge.evidence = withEvidence(edge.evidence, evidenceOf(link.triple));
    }
  }

  function graph(): KnowledgeGraph {
    for (const [merged, all] of manySources) merged.sources = [...all];
    for (const [node, counts] of manySpellings) {
      const spellings = [...counts].sort((a, b) => b[1] - a[1]).map(([spelling]) => spelling);
      [node.name, node.aliases] = [spellings[0], spellings.slice(1)];
    }
    return { nodes, edges };
  }

  return { add, graph };
}

/** The knowledge graph of some records, extracted or labelled. */
export function buildGraph(examples: Iterable<Example>, options?: KindOptions): KnowledgeGraph {
  const builder = graphBuilder(options);
  for (const example of examples) builder.add(example);
  return builder.graph();
}
