// `birte/web`: an exported model in a browser, off the main thread.
import {
  checkOptions,
  DISPOSED,
  type ExtractorOptions,
  type ModelFacts,
  textsOf,
} from '@birte/extraction/portable';
import { type Extractor, publicExtractor } from '@birte/extraction/public';
import { UserError } from '@birte/platform';
import { type Answer, Questions } from '@birte/serving/questions';
import type { Load, Progress } from './messages.ts';

export type { Text } from '@birte/extraction/portable';
export type { Extraction, Extractor, Mention } from '@birte/extraction/public';
export { UserError };
export type { Progress };

export interface WebOptions extends ExtractorOptions {
  onProgress?(progress: Progress): void;
  /** Ends the loading. It has no effect once the model is loaded. */
  signal?: AbortSignal;
}

/** Loads the folder that `birte export` wrote from a URL, which may be relative to the page. */
export async function loadExtractor(
  url: string | URL,
  { onProgress, signal, ...options }: WebOptions = {},
): Promise<Extractor> {
  checkOptions(options);
  const folder = new URL(url, globalThis.document?.baseURI ?? location.href);
  folder.pathname = folder.pathname.replace(/(\/export\.json|\/)?$/, '/');
  // Bundlers look for these very forms. The files lie beside this one once it is built.
  const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
  const binaries = {
    mjs: new URL('./ort-wasm-simd-threaded.mjs', import.meta.url).href,
    wasm: new URL('./ort-wasm-simd-threaded.wasm', import.meta.url).href,
  };

  const questions = new Questions<Load>((message) => worker.postMessage(message));
  const end = (reason: Error): void => {
    questions.end(reason);
    worker.terminate();
  };
  worker.onmessage = ({ data }: MessageEvent<Answer | { progress: Progress }>) =>
    'progress' in data ? onProgress?.(data.progress) : questions.hear(data);
  worker.onerror = ({ message = 'its script did not load' }) =>
    end(new Error(`birte's worker failed: ${message}.`));

  try {
    const facts = await questions.ask<ModelFacts>({ load: { url: folder.href, options, binaries } }, signal);
    return publicExtractor({
      ...facts,
      extract: async (texts, signal) => questions.ask({ texts: textsOf(texts) }, signal),
      dispose: async () => end(new UserError(DISPOSED)),
    });
  } catch (error) {
    worker.terminate();
    throw error;
  }
}
