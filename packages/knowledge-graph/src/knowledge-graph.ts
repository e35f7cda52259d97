import type { NodeKind } from './node-kind.ts';

/** What nodes and edges both gather from the mentions or triples that they merge. */
export interface Support {
  count: number;
  /** The best score, where there are scores. */
  score?: number;
  /** Every source, in the order met. */
  sources: readonly string[];
}

export interface GraphNode extends Support {
  /** The node's index in `nodes`. */
  id: number;
  /** The most frequent spelling. */
  name: string;
  type?: string;
  kind: NodeKind;
  /** The other spellings. */
  aliases: readonly string[];
}

/** A passage that states a triple. The offsets are those of the record's text, in UTF-16 units. */
export interface Evidence {
  text: string;
  source?: string;
  id?: string | number;
  start: number;
  end: number;
  score?: number;
}

export interface GraphEdge extends Support {
  /** The ids of its nodes. */
  subject: number;
  relation: string;
  object: number;
  /** The passages with the best scores, the best first. */
  evidence: Evidence[];
}

/** Plain JSON. */
export interface KnowledgeGraph {
  nodes: GraphNode[];
  edges: GraphEdge[];
}
