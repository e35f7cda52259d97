export type { Counts, Evaluation, OverlapClass, Prediction, Route, Scores, TripleCount } from './evaluation';
export { meanAndDeviation, type Summary } from './seeds';
export { evaluate } from './evaluate';
export { countGround, countUngrounded } from './ground';
export { compareTriples, countMatches } from './match';
export { scoresOf } from './scores';
export { compareSeeds, type Difference, holm } from './difference';
