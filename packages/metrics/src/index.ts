export type {
  Counts,
  Evaluation,
  OverlapClass,
  Prediction,
  Route,
  Scores,
  TripleCount,
} from './evaluation.ts';
export { meanAndDeviation, type Summary } from './seeds.ts';
export { evaluate } from './evaluate.ts';
export { countGround, countUngrounded } from './ground.ts';
export { compareTriples, countBySentence, countMatches } from './match.ts';
export { scoresOf } from './scores.ts';
export { compareSeeds, compareSentences, type Difference, holm } from './difference.ts';
export { scorePredictions, type ScoreReport } from './score-files.ts';
