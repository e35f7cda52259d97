import { extractInputs, type ExtractorOptions, openInputs, wholeRecords } from '@birte/extraction';
import { type Extraction, type Extractor as TextExtractor, publicExtractor } from '@birte/extraction/public';
import { notice } from '@birte/platform';
import { findModel } from '@birte/runs/find-model';
import { openExtractor } from '@birte/serving';

export interface Extractor extends TextExtractor {
  /** Streams the results of files and folders, which it reads as `birte extract` does. A file that is left out is named on stderr. */
  extractFiles(
    paths: readonly string[],
    options?: { documents?: boolean; signal?: AbortSignal },
  ): AsyncIterable<Extraction>;
}

/** Loads an export, a model folder, or the model of a run by its id. A program may end without disposing it. */
export async function loadExtractor(model: string, options: ExtractorOptions = {}): Promise<Extractor> {
  const { threshold, sentences, language } = options;
  const extractor = await openExtractor(await findModel(model), { threshold, sentences, language });
  return {
    ...publicExtractor(extractor),
    extractFiles: (paths, { documents, signal } = {}) =>
      wholeRecords(
        extractInputs(openInputs([paths].flat(), { documents, notify: notice }), extractor, signal),
      ) as AsyncIterable<Extraction>,
  };
}
