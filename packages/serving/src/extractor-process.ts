// A model in a process of its own. TensorFlow blocks the event loop of whoever calls it, and fixes its
// threads once for a whole process.
import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { DISPOSED, type Extractor, type ModelFacts, textsOf } from '@birte/extraction';
import { entryPath, UserError } from '@birte/platform';
import type { Answer, Load, ParentMessage, Question } from './process-messages.ts';

/** One child. It keeps this process alive only while it has a question to answer. */
class ModelProcess {
  readonly #child: ChildProcess = fork(entryPath(import.meta, 'extract-child'), {
    execArgv: [],
    stdio: ['ignore', 2, 2, 'ipc'],
  });
  readonly #asked = new Map<number, PromiseWithResolvers<unknown>>();
  #count = 0;
  /** Why it takes no more questions. */
  ending: Error | undefined;

  constructor() {
    this.#child.on('message', (answer: Answer) => {
      const asked = this.#asked.get(answer.number);
      if ('error' in answer) asked?.reject(new (answer.isUsers ? UserError : Error)(answer.error));
      else asked?.resolve(answer.value);
    });
    this.#child.on('exit', (status, signal) => {
      this.ending ??= new Error(`The model's process ended with ${signal ?? `status ${status}`}. Try again.`);
      for (const { reject } of this.#asked.values()) reject(this.ending);
    });
  }

  /** A message that cannot be sent is followed by the exit. */
  #send(message: ParentMessage): void {
    this.#child.send(message, () => undefined);
  }

  #keepAlive(): void {
    const method = this.#asked.size > 0 || this.ending ? 'ref' : 'unref';
    this.#child[method]();
    this.#child.channel?.[method]();
  }

  async ask<Value>(question: Question, signal?: AbortSignal): Promise<Value> {
    if (this.ending) throw this.ending;
    signal?.throwIfAborted();
    const [number, asked] = [this.#count++, Promise.withResolvers()];
    const withdraw = (): void => {
      this.#send({ number, withdrawn: true });
      asked.reject(signal!.reason);
    };
    signal?.addEventListener('abort', withdraw);
    this.#asked.set(number, asked);
    this.#keepAlive();
    this.#send({ number, ...question });
    try {
      return (await asked.promise) as Value;
    } finally {
      signal?.removeEventListener('abort', withdraw);
      this.#asked.delete(number);
      this.#keepAlive();
    }
  }

  async stop(): Promise<void> {
    if (this.ending) return;
    this.ending = new UserError(DISPOSED);
    this.#keepAlive();
    if (this.#child.kill('SIGKILL')) await once(this.#child, 'exit');
  }
}

/** A child that dies fails the calls that are under way, and the next call starts another. */
export async function openInProcess(load: Load): Promise<Extractor> {
  let child: ModelProcess;
  let loaded: Promise<ModelFacts>;
  let isDisposed = false;

  function start(): Promise<ModelFacts> {
    const started = (child = new ModelProcess());
    return (loaded = started.ask<ModelFacts>({ load }).catch(async (error: unknown) => {
      await started.stop();
      throw error;
    }));
  }

  return {
    ...(await start()),
    async extract(given, signal) {
      if (isDisposed) throw new UserError(DISPOSED);
      const texts = textsOf(given);
      await (child.ending ? start() : loaded);
      return child.ask({ texts }, signal);
    },
    async dispose() {
      isDisposed = true;
      await child.stop();
    },
  };
}
