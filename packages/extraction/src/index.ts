export { plainParagraphs } from './documents/plain-text.ts';
export { sentencesIn } from './documents/sentences.ts';
export { type Extractor, type ModelFacts } from './extractor.ts';
export { type Extracted, extractInputs } from './inputs/extract-inputs.ts';
export { documentOf } from './inputs/file-kinds.ts';
export { type Inputs, openInputs } from './inputs/open-inputs.ts';
export { wholeRecords } from './inputs/parts.ts';
export { MOST_TEXT_BYTES, TooLarge } from './limits.ts';
export { manifestOf } from './manifest.ts';
export {
  checkWeights,
  MODEL_FOLDER,
  readModelConfig,
  WEIGHTS_FILE,
  writeModelConfig,
} from './model-folder.ts';
export { predictSplit } from './predict-split.ts';
export { Predictor } from './predictor.ts';
export { type ExtractorOptions, type Text } from './requests.ts';
export { outputFormats, writerOf } from './writers/index.ts';
