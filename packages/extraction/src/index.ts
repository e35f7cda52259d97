export { ExtractorProcess } from './extractor-process';
export { inGroups } from './groups';
export { MOST_TEXT_BYTES, TooLarge } from './limits';
export { outputFormats, writerOf } from './writers';
