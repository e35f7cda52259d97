import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import type { Example } from '@birte/datasets';
import { Batcher, checkTexts, type Extractor } from '@birte/extraction';
import { entryPath, UserError } from '@birte/platform';
import type { Answer, Load } from './process-messages.ts';

const DISPOSED = 'This extractor has been disposed. Load the model again.';

/**
 * A model in a process of its own. TensorFlow blocks the event loop of whoever calls it, and fixes its
 * threads once for a whole process. A child that dies fails its batch, and the next batch starts another.
 */
export class ExtractorProcess implements Extractor {
  relations: string[] = [];
  readonly #batcher = new Batcher(async (texts) => this.#ask(this.#child ?? (await this.#start()), texts));
  #child: ChildProcess | null = null;
  #isDisposed = false;
  readonly load: Load;

  private constructor(load: Load) {
    this.load = load;
  }

  /** `folder` is absolute. */
  static async open(folder: string, threshold?: number): Promise<ExtractorProcess> {
    const extractor = new ExtractorProcess({ folder, threshold });
    await extractor.#start();
    return extractor;
  }

  async extract(texts: readonly string[], signal?: AbortSignal): Promise<Example[]> {
    if (this.#isDisposed) throw new UserError(DISPOSED);
    checkTexts(texts);
    return this.#batcher.submit(texts, signal);
  }

  /** Calls that are under way fail. */
  async dispose(): Promise<void> {
    this.#isDisposed = true;
    await this.#stop();
  }

  async #stop(): Promise<void> {
    const child = this.#child;
    this.#child = null;
    if (!child?.kill('SIGKILL')) return;
    child.ref();
    await once(child, 'exit');
  }

  async #start(): Promise<ChildProcess> {
    if (this.#isDisposed) throw new UserError(DISPOSED);
    const child = fork(entryPath(import.meta, 'extract-child'), {
      execArgv: [],
      stdio: ['ignore', 2, 2, 'ipc'],
    });
    this.#child = child.once('exit', () => (this.#child = null));
    try {
      this.relations = await this.#ask(child, this.load);
      return child;
    } catch (error) {
      await this.#stop();
      throw error;
    }
  }

  /** Only a child with a question to answer keeps this process alive. */
  async #ask<Value>(child: ChildProcess, question: Load | string[]): Promise<Value> {
    const settled = new AbortController();
    const died = async (): Promise<never> => {
      const [status, signal] = await once(child, 'exit', settled);
      if (this.#isDisposed) throw new UserError(DISPOSED);
      throw new Error(`The model's process ended with ${signal ?? `status ${status}`}. Try again.`);
    };
    child.ref();
    child.channel?.ref();
    // A question that cannot be sent is followed by the exit.
    child.send(question, () => undefined);
    try {
      const [answer] = (await Promise.race([once(child, 'message', settled), died()])) as [Answer<Value>];
      if ('error' in answer) throw new (answer.isUsers ? UserError : Error)(answer.error);
      return answer.value;
    } finally {
      settled.abort();
      if (!this.#isDisposed) child.unref();
      child.channel?.unref();
    }
  }
}
