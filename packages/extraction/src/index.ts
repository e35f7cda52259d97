export { Batcher } from './batcher.ts';
export type { Extractor } from './extractor.ts';
export { inGroups } from './groups.ts';
export { checkTexts, MOST_TEXT_BYTES, TooLarge } from './limits.ts';
export { readModelConfig, WEIGHTS_FILE, writeModelConfig } from './model-folder.ts';
export { Predictor } from './predictor.ts';
export { outputFormats, writerOf } from './writers.ts';
