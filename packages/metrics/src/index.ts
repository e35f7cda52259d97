export type { Counts, Evaluation, OverlapClass, Prediction, Route, Scores, TripleCount } from './evaluation';
export { meanAndDeviation, type Summary } from './seeds';
