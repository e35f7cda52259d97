// What a page and the worker that holds its model tell each other, beside questions and answers.
import type { ExtractorOptions } from '@birte/extraction/portable';

/** In bytes, of all the export's files. */
export interface Progress {
  loaded: number;
  total: number;
}

export interface Load {
  /** Of the export's folder, with a slash at its end. */
  url: string;
  options: ExtractorOptions;
  /** The page resolves these, as bundlers find the files that a page names more surely than a worker's. */
  binaries: { mjs: string; wasm: string };
}
