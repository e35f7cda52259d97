export { buildGraph, type GraphBuilder, graphBuilder } from './build.ts';
export { toGraphml } from './graphml.ts';
export type { Evidence, GraphEdge, GraphNode, KnowledgeGraph } from './knowledge-graph.ts';
export { nTriplesWriter } from './n-triples.ts';
export { toNeo4j } from './neo4j.ts';
export type { KindOptions, NodeKind } from './node-kind.ts';
export { toTurtle } from './turtle.ts';
export { type GraphFormat, graphFormats, type GraphOutput, outputFiles, writeGraph } from './write-graph.ts';
export { readGraph } from './read-graph.ts';
