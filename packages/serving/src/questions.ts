// A model that is held elsewhere, in a process or a browser's worker, and the messages that pass. Questions
// overlap, and have numbers. Nothing here needs Node.
import type { Extractor, ModelFacts, Text } from '@birte/extraction/portable';
import { messageOf, UserError } from '@birte/platform';

export type Question<Load> = { load: Load } | { texts: Text[] };
export type Message<Load> = { number: number } & (Question<Load> | { withdrawn: true });
export type Answer = { number: number } & ({ value: unknown } | { error: string; isUsers: boolean });

/** The asking side. */
export class Questions<Load> {
  readonly #send: (message: Message<Load>) => void;
  readonly #open = new Map<number, PromiseWithResolvers<unknown>>();
  #count = 0;
  /** Why no more are taken. */
  ending: Error | undefined;

  constructor(send: (message: Message<Load>) => void) {
    this.#send = send;
  }

  get areOpen(): boolean {
    return this.#open.size > 0;
  }

  async ask<Value>(question: Question<Load>, signal?: AbortSignal): Promise<Value> {
    if (this.ending) throw this.ending;
    signal?.throwIfAborted();
    const [number, asked] = [this.#count++, Promise.withResolvers()];
    const withdraw = (): void => {
      this.#send({ number, withdrawn: true });
      asked.reject(signal!.reason);
    };
    signal?.addEventListener('abort', withdraw);
    this.#open.set(number, asked);
    try {
      this.#send({ number, ...question });
      return (await asked.promise) as Value;
    } finally {
      signal?.removeEventListener('abort', withdraw);
      this.#open.delete(number);
    }
  }

  hear(answer: Answer): void {
    const asked = this.#open.get(answer.number);
    if ('error' in answer) asked?.reject(new (answer.isUsers ? UserError : Error)(answer.error));
    else asked?.resolve(answer.value);
  }

  /** Fails the open questions, and all later ones. The first reason stands. */
  end(reason: Error): void {
    this.ending ??= reason;
    for (const { reject } of this.#open.values()) reject(this.ending);
  }
}

/** The answering side, as a listener for messages. The answer to `load` is the model's facts. */
export function answering<Load>(
  open: (load: Load) => Promise<Extractor>,
  send: (answer: Answer) => void,
): (message: Message<Load>) => Promise<void> {
  let extractor: Extractor;
  const underWay = new Map<number, AbortController>();

  async function load(what: Load): Promise<ModelFacts> {
    const { relations, entityTypes, examples } = (extractor = await open(what));
    return { relations, entityTypes, examples };
  }

  return async (message) => {
    const { number } = message;
    if ('withdrawn' in message) return underWay.get(number)?.abort();
    const { signal } = underWay.getOrInsert(number, new AbortController());
    const answer: Answer = await (
      'load' in message ? load(message.load) : extractor.extract(message.texts, signal)
    ).then(
      (value) => ({ number, value }),
      (error: unknown) => ({ number, error: messageOf(error), isUsers: error instanceof UserError }),
    );
    underWay.delete(number);
    send(answer);
  };
}
