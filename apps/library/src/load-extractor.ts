import { findModel } from '@birte/runs/find-model';
import { openExtractor } from '@birte/serving';

/** `text.slice(start, end)` of the text that it was found in. */
export interface Mention {
  text: string;
  start: number;
  end: number;
}

export interface Extraction {
  text: string;
  triples: { subject: Mention; relation: string; object: Mention; score: number }[];
}

export interface ExtractorOptions {
  /** The least probability of an entity's end or a relation. The default is the model's own. */
  threshold?: number;
}

export interface Extractor {
  /** The relations that the model can name. */
  readonly relations: readonly string[];
  /** One result for each text, in order. A text may have up to 1 MB. Calls that overlap share batches. */
  extract(texts: readonly string[], options?: { signal?: AbortSignal }): Promise<Extraction[]>;
  /** Frees the model's memory. A program may also just end. */
  dispose(): Promise<void>;
}

/** Loads a model folder, or the model of a run by its id, into a process of its own. */
export async function loadExtractor(model: string, { threshold }: ExtractorOptions = {}): Promise<Extractor> {
  const extractor = await openExtractor(await findModel(model), { threshold });
  return {
    relations: extractor.relations,
    extract: (texts, options) => extractor.extract(texts, options?.signal) as Promise<Extraction[]>,
    dispose: () => extractor.dispose(),
  };
}
