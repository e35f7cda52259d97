// The package's public interface. Importing it loads neither TensorFlow nor SQLite.
export {
  type Dataset,
  type Entity,
  type Example,
  type MatchRule,
  readDataset,
  type Triple,
} from '@birte/datasets';
export type { Scores } from '@birte/metrics';
export { UserError } from '@birte/platform';
export {
  type Extraction,
  type Extractor,
  type ExtractorOptions,
  loadExtractor,
  type Mention,
} from './load-extractor.ts';
export { score, type ScoreOptions } from './score.ts';
export { train, type TrainedRun, type TrainOptions } from './train.ts';
