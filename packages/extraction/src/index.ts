export { ExtractorProcess } from './extractor-process.ts';
export { inGroups } from './groups.ts';
export { MOST_TEXT_BYTES, TooLarge } from './limits.ts';
export { outputFormats, writerOf } from './writers.ts';
