import { buildModel, type ModelConfig } from '@birte/core';
import type { Example } from '@birte/datasets';
import type { Runtime } from '@birte/graph';
import { UserError } from '@birte/platform';
import { readDocuments } from './documents/read-documents.ts';
import { checkOptions, type ExtractorOptions, type Text, textsOf } from './requests.ts';
import { Predictor } from './predictor.ts';

export const DISPOSED = 'This extractor has been disposed. Load the model again.';

export type ModelFacts = Pick<ModelConfig, 'relations' | 'entityTypes' | 'examples'>;

/** A loaded model, as the command, the library, the server and a browser use it. */
export interface Extractor extends ModelFacts {
  /** One record for each text, in order. Calls that overlap share batches, and take turns in them. */
  extract(texts: readonly (string | Text)[], signal?: AbortSignal): Promise<Example[]>;
  /** Calls that are under way fail. */
  dispose(): Promise<void>;
}

/** Takes over the runtime, and disposes it in the end. */
export function createExtractor(
  config: ModelConfig,
  runtime: Runtime,
  options: ExtractorOptions = {},
): Extractor {
  checkOptions(options);
  const predictor = new Predictor(buildModel(config), runtime.compile);
  const disposal = new AbortController();
  const underWay = new Set<Promise<unknown>>();
  const { relations, entityTypes, examples } = config;
  return {
    relations,
    entityTypes,
    examples,
    async extract(given, signal) {
      disposal.signal.throwIfAborted();
      const texts = textsOf(given);
      const reading = readDocuments(texts, predictor, {
        ...options,
        signal: signal ? AbortSignal.any([signal, disposal.signal]) : disposal.signal,
      });
      underWay.add(reading);
      const extractions = await reading.finally(() => underWay.delete(reading));
      return texts.map(({ source, id, text }, index) => {
        const { entities, triples } = extractions[index];
        return {
          ...(source !== undefined && { source }),
          ...(id !== undefined && { id }),
          text,
          ...(entities && { entities }),
          triples,
        };
      });
    },
    async dispose() {
      if (disposal.signal.aborted) return;
      disposal.abort(new UserError(DISPOSED));
      await Promise.allSettled(underWay);
      await runtime[Symbol.asyncDispose]();
    },
  };
}
