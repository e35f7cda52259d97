// All that a model needs to extract, with nothing of Node in it.
export { createExtractor, DISPOSED, type Extractor, type ModelFacts } from './extractor.ts';
export { parseManifest } from './manifest.ts';
export { checkOptions, type ExtractorOptions, type Text, textsOf } from './requests.ts';
