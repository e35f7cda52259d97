import type { Example } from '@birte/datasets';

/** A loaded model, as the command, the library and the server use it. */
export interface Extractor {
  relations: string[];
  /** One result for each text, in order. Calls that overlap share batches. */
  extract(texts: readonly string[], signal?: AbortSignal): Promise<Example[]>;
  /** Calls that are under way fail. */
  dispose(): Promise<void>;
}
