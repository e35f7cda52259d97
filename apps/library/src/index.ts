// The package's public interface. Importing it loads neither TensorFlow nor SQLite.
export {
  type Dataset,
  type Entity,
  type Example,
  type MatchRule,
  readDataset,
  type Triple,
} from '@birte/datasets';
export type { ExtractorOptions, Text } from '@birte/extraction';
export type { Extraction, Mention } from '@birte/extraction/public';
export {
  buildGraph,
  type GraphEdge,
  type GraphNode,
  type KnowledgeGraph,
  writeGraph,
} from '@birte/knowledge-graph';
export type { Scores } from '@birte/metrics';
export { UserError } from '@birte/platform';
export { type Extractor, loadExtractor } from './load-extractor.ts';
export { score, type ScoreOptions } from './score.ts';
export { train, type TrainedRun, type TrainOptions } from './train.ts';
