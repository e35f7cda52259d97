// A model in a process of its own. Either runtime blocks the event loop of whoever calls it, and TensorFlow
// fixes its threads once for a whole process.
import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { DISPOSED, type Extractor, type ModelFacts, textsOf } from '@birte/extraction/portable';
import { entryPath, UserError } from '@birte/platform';
import type { Load } from './load-model.ts';
import { type Answer, type Question, Questions } from './questions.ts';

/** One child. It keeps this process alive only while it has a question to answer. */
class ModelProcess {
  readonly #child: ChildProcess = fork(entryPath(import.meta, 'extract-child'), {
    execArgv: [],
    stdio: ['ignore', 2, 2, 'ipc'],
  });
  /** A message that cannot be sent is followed by the exit. */
  readonly #questions = new Questions<Load>((message) => this.#child.send(message, () => undefined));

  constructor() {
    this.#child.on('message', (answer: Answer) => this.#questions.hear(answer));
    this.#child.on('exit', (status, signal) =>
      this.#questions.end(
        new Error(`The model's process ended with ${signal ?? `status ${status}`}. Try again.`),
      ),
    );
  }

  get hasEnded(): boolean {
    return this.#questions.ending !== undefined;
  }

  #keepAlive(): void {
    const method = this.#questions.areOpen || this.hasEnded ? 'ref' : 'unref';
    this.#child[method]();
    this.#child.channel?.[method]();
  }

  ask<Value>(question: Question<Load>, signal?: AbortSignal): Promise<Value> {
    const answer = this.#questions.ask<Value>(question, signal);
    this.#keepAlive();
    return answer.finally(() => this.#keepAlive());
  }

  async stop(): Promise<void> {
    if (this.hasEnded) return;
    this.#questions.end(new UserError(DISPOSED));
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
      await (child.hasEnded ? start() : loaded);
      return child.ask({ texts }, signal);
    },
    async dispose() {
      isDisposed = true;
      await child.stop();
    },
  };
}
