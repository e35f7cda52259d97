import type { Example } from '@birte/datasets';
import { GROUP_CHARACTERS, GROUP_TEXTS } from './limits.ts';

interface Request {
  texts: readonly string[];
  /** How many of its texts have gone into a batch. */
  taken: number;
  results: Example[];
  signal?: AbortSignal;
  resolve(results: Example[]): void;
  reject(error: unknown): void;
}

/** Joins the requests that arrive during one batch into the next. A lone request does not wait. */
export class Batcher {
  /** The requests with texts still to take, in the order of their turns. */
  readonly #waiting = new Set<Request>();
  #isBusy = false;
  readonly run: (texts: string[]) => Promise<Example[]>;

  constructor(run: (texts: string[]) => Promise<Example[]>) {
    this.run = run;
  }

  /** After the signal, no more of these texts are begun. */
  async submit(texts: readonly string[], signal?: AbortSignal): Promise<Example[]> {
    if (texts.length === 0) return [];
    return new Promise((resolve, reject) => {
      this.#waiting.add({ texts: [...texts], taken: 0, results: [], signal, resolve, reject });
      if (!this.#isBusy) void this.#work();
    });
  }

  /** Requests give a text each in turn, so that a short one is not held behind all of a long one. */
  #nextBatch(): { request: Request; text: string }[] {
    const batch = [];
    let characters = 0;
    for (const request of this.#waiting) {
      if (batch.length === GROUP_TEXTS || characters >= GROUP_CHARACTERS) break;
      this.#waiting.delete(request);
      if (request.signal?.aborted) {
        request.reject(request.signal.reason);
        continue;
      }
      const text = request.texts[request.taken++];
      batch.push({ request, text });
      characters += text.length;
      if (request.taken < request.texts.length) this.#waiting.add(request);
    }
    return batch;
  }

  async #work(): Promise<void> {
    this.#isBusy = true;
    for (let batch; (batch = this.#nextBatch()).length > 0;) {
      try {
        const results = await this.run(batch.map(({ text }) => text));
        for (const [index, { request }] of batch.entries())
          if (request.results.push(results[index]) === request.texts.length) request.resolve(request.results);
      } catch (error) {
        for (const { request } of batch) {
          this.#waiting.delete(request);
          request.reject(error);
        }
      }
    }
    this.#isBusy = false;
  }
}
