// All that a model needs to extract, with nothing of Node in it.
export { createExtractor, DISPOSED, type Extractor, type ModelFacts } from './extractor.ts';
export { MOST_TEXT_BYTES, TooLarge } from './limits.ts';
export { manifestOf, parseManifest } from './manifest.ts';
export { Predictor } from './predictor.ts';
export { checkOptions, type ExtractorOptions, type Text, textsOf } from './requests.ts';
