export { openExtractor } from './open-extractor.ts';
