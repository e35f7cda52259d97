export { exportModel } from './export-model.ts';
export type { Int8Options, Trial } from './int8/search.ts';
