interface Request<Item, Result> {
  items: readonly Item[];
  /** How many of its items have gone into a batch. */
  taken: number;
  results: Result[];
  signal?: AbortSignal;
  resolve(results: Result[]): void;
  reject(error: unknown): void;
}

export interface BatcherOptions<Item, Result> {
  /** Gives a result for each item. */
  run(items: Item[]): Promise<Result[]>;
  costOf(item: Item): number;
  /** A batch costs no more than this, unless it is one item. */
  budget: number;
}

/** Runs one batch at a time, of the items of all requests that wait. A lone request does not wait for company. */
export class Batcher<Item, Result> {
  readonly #options: BatcherOptions<Item, Result>;
  /** The requests with items still to take, in the order of their turns. */
  readonly #waiting = new Set<Request<Item, Result>>();
  #isBusy = false;

  constructor(options: BatcherOptions<Item, Result>) {
    this.#options = options;
  }

  /** After the signal, no more of these items are begun. */
  async submit(items: readonly Item[], signal?: AbortSignal): Promise<Result[]> {
    if (items.length === 0) return [];
    return new Promise((resolve, reject) => {
      this.#waiting.add({ items, taken: 0, results: [], signal, resolve, reject });
      if (!this.#isBusy) void this.#work();
    });
  }

  /** Requests give an item each in turn, so that a short one is not held behind all of a long one. */
  #nextBatch(): { request: Request<Item, Result>; item: Item }[] {
    const batch = [];
    let spent = 0;
    for (const request of this.#waiting) {
      const item = request.items[request.taken];
      const cost = this.#options.costOf(item);
      if (batch.length > 0 && spent + cost > this.#options.budget) break;
      this.#waiting.delete(request);
      if (request.signal?.aborted) {
        request.reject(request.signal.reason);
        continue;
      }
      batch.push({ request, item });
      spent += cost;
      if (++request.taken < request.items.length) this.#waiting.add(request);
    }
    return batch;
  }

  async #work(): Promise<void> {
    this.#isBusy = true;
    for (let batch; (batch = this.#nextBatch()).length > 0;) {
      try {
        const results = await this.#options.run(batch.map(({ item }) => item));
        for (const [index, { request }] of batch.entries())
          if (request.results.push(results[index]) === request.items.length) request.resolve(request.results);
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
