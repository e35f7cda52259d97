import { extractInputs, type ExtractorOptions, openInputs, type Text, wholeRecords } from '@birte/extraction';
import { notice } from '@birte/platform';
import { findModel } from '@birte/runs/find-model';
import { openExtractor } from '@birte/serving';

/** `text.slice(start, end)` of the text that it was found in, less any Markdown inside it. */
export interface Mention {
  text: string;
  start: number;
  end: number;
  /** From a model that has entity types. */
  type?: string;
}

export interface Extraction {
  source?: string;
  id?: string | number;
  text: string;
  /** From a model that has entity types: every entity, in a triple or not. */
  entities?: (Mention & { type: string; score: number })[];
  /** `evidence` is the sentence or sentences that hold both mentions. */
  triples: {
    subject: Mention;
    relation: string;
    object: Mention;
    score: number;
    evidence: { start: number; end: number };
  }[];
}

export interface Extractor {
  /** The relations that the model can name. */
  readonly relations: readonly string[];
  /** Empty if its training data had none. */
  readonly entityTypes: readonly string[];
  /** One result for each text, in order. A text may have up to 1 MB. Calls that overlap share batches. */
  extract(texts: readonly (string | Text)[], options?: { signal?: AbortSignal }): Promise<Extraction[]>;
  /** Streams the results of files and folders, which it reads as `birte extract` does. A file that is left out is named on stderr. */
  extractFiles(
    paths: readonly string[],
    options?: { documents?: boolean; signal?: AbortSignal },
  ): AsyncIterable<Extraction>;
  /** Frees the model's memory. A program may also just end. */
  dispose(): Promise<void>;
}

/** Loads a model folder, or the model of a run by its id. */
export async function loadExtractor(model: string, options: ExtractorOptions = {}): Promise<Extractor> {
  const { threshold, sentences, language } = options;
  const extractor = await openExtractor(await findModel(model), { threshold, sentences, language });
  return {
    relations: extractor.relations,
    entityTypes: extractor.entityTypes,
    extract: (texts, options) => extractor.extract(texts, options?.signal) as Promise<Extraction[]>,
    extractFiles: (paths, { documents, signal } = {}) =>
      wholeRecords(
        extractInputs(openInputs([paths].flat(), { documents, notify: notice }), extractor, signal),
      ) as AsyncIterable<Extraction>,
    dispose: () => extractor.dispose(),
  };
}
