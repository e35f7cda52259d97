// What stands for a feed's sizes while a function is recorded.
//
// tfjs knows only fixed shapes, so it has to compute with numbers. Model code must not: whatever it worked
// out from a stand-in would be frozen into the graph, and no choice of numbers shows every such mistake. So
// a stand-in is an object, which gives its number to tfjs's ops and refuses it to model code.
import { tf } from '../tfjs.ts';

/** Above any fixed width that a reshape would have to work out. */
const PRIMES_FROM = 10_000;

/** How many of tfjs's scopes are open in model code, while that runs. Each op opens one more. */
let modelScopes: number | undefined;

export class Length {
  readonly #value: number;

  constructor(value: number) {
    this.#value = value;
  }

  valueOf(): number {
    const { scopeStack, kernelDepth } = tf.engine().state;
    if (kernelDepth > 0 || scopeStack.length !== modelScopes) return this.#value;
    throw new Error(
      'A compiled function cannot compute with a size that varies, or compare it. Pass it on as it is, write -1 in a reshape, or feed the value.',
    );
  }

  toJSON(): number {
    return this.#value;
  }
}

export function asModelCode<Result>(run: () => Result): Result {
  modelScopes = tf.engine().state.scopeStack.length;
  try {
    return run();
  } finally {
    modelScopes = undefined;
  }
}

/** tfjs compares lengths by identity, so each number has one stand-in. */
const lengths = new Map<number, Length>();

/** A product of `primes` as its stand-in, and any other number as it is. */
export function lengthOf(value: number, primes: number[]): number {
  const varies = primes.some((prime) => prime > 1 && value % prime === 0);
  return varies ? (lengths.getOrInsertComputed(value, () => new Length(value)) as unknown as number) : value;
}

/** The value of each size in each recording: primes, other primes, and ones, which code may single out with ===. */
export function sizeValues(count: number): number[][] {
  const primes: number[] = [];
  for (let candidate = PRIMES_FROM; primes.length < 2 * count; candidate++) {
    let divisor = 2;
    while (candidate % divisor !== 0) divisor++;
    if (divisor === candidate) primes.push(candidate);
  }
  return [primes.slice(0, count), primes.slice(count), Array<number>(count).fill(1)];
}
