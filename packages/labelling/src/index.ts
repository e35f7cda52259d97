export { doccanoWriter } from './doccano.ts';
export { labelStudioConfig, labelStudioWriter } from './label-studio.ts';
export { uncertainFirst } from './uncertain-first.ts';
export { uncertainty } from './uncertainty.ts';
