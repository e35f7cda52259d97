export { buildGraph } from './build.ts';
export { toGraphml } from './graphml.ts';
export type { GraphEdge, GraphNode, KnowledgeGraph } from './knowledge-graph.ts';
export { nTriplesWriter } from './n-triples.ts';
export { toNeo4j } from './neo4j.ts';
export type { KindOptions } from './node-kind.ts';
export { toTurtle } from './turtle.ts';
export { graphFormats, outputFiles, writeGraph } from './write-graph.ts';
export { readGraph } from './read-graph.ts';
