// What the library shares with the command.
export { HUNG_AFTER_SECONDS } from './commands/run-flags';
export { findModel } from './extract/find-model';
export { prepareTraining } from './runs/completion';
export { missingRuns, planAll } from './runs/planning';
export { withScores } from './runs/summaries';
export { noteInterruptions, withResults } from './with-results';
