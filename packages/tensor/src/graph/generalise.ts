// One graph serves every batch size and length, with no buckets and no padding to fit them.
//
// tfjs knows only fixed shapes, so a function is recorded twice, with a different prime standing for
// each size each time. A number that differs between the recordings is a product of sizes, and its
// prime factors tell which. It is replaced by that product, computed as the graph runs.
import { apply, cast, constant, constantOf, dtypes, type Node, placeholder, type Value } from './node.ts';

const int32 = { type: dtypes.int32 };

/** The stand-ins for `count` sizes, in the first recording and in the second. */
export function standIns(count: number): [number[], number[]] {
  const primes: number[] = [];
  for (let candidate = 2; primes.length < 2 * count; candidate++) {
    if (primes.every((prime) => candidate % prime !== 0)) primes.push(candidate);
  }
  return [primes.filter((_, index) => index % 2 === 0), primes.filter((_, index) => index % 2 === 1)];
}

function multiplicity(value: number, prime: number): number {
  return value !== 0 && value % prime === 0 ? 1 + multiplicity(value / prime, prime) : 0;
}

/** Rewrites the first recording in place. Returns the placeholder for the vector of sizes. */
export function generalise(first: Node[], second: Node[], count: number): Value {
  const [primes, otherPrimes] = standIns(count);
  const sizes = placeholder(dtypes.int32, [count]);
  const unpacked = apply('Unpack', [sizes], { T: int32, num: { int: count }, axis: { int: 0 } }).node;
  const made = new Map<string, Value>();
  const once = (key: string, make: () => Value): Value =>
    made.get(key) ?? (made.set(key, make()).get(key) as Value);

  function lengthOf(seen: number, seenAgain: number): Value {
    const factors = primes.flatMap((prime, index) =>
      Array<number>(Math.max(0, multiplicity(seen, prime) - multiplicity(seenAgain, prime))).fill(index),
    );
    const fixed = factors.reduce((rest, index) => rest / primes[index], seen);
    if (factors.reduce((product, index) => product * otherPrimes[index], fixed) !== seenAgain) {
      throw new Error('In a compiled function, a length must be a product of sizes and fixed numbers.');
    }
    const times = (product: Value, index: number): Value =>
      apply('Mul', [product, { node: unpacked, index }], { T: int32 });
    return once(`${seen} ${seenAgain}`, () => factors.reduce(times, constant(dtypes.int32, [], [fixed])));
  }

  function generaliseConstant(node: Node, twin: Node): void {
    const [seen, seenAgain] = [constantOf(node), constantOf(twin)];
    if (
      !seen ||
      !seenAgain ||
      seen.dtype === dtypes.float32 ||
      seen.shape.length > 1 ||
      `${seen.shape}` !== `${seenAgain.shape}`
    ) {
      throw new Error(
        `A compiled function's ${node.op} depends on a size other than through a shape. Feed that value.`,
      );
    }
    const lengths = seen.values.map((value, index) => lengthOf(value, seenAgain.values[index]));
    const whole =
      seen.shape.length === 0
        ? lengths[0]
        : once(`[${seen.values}] [${seenAgain.values}]`, () =>
            apply('Pack', lengths, { T: int32, N: { int: lengths.length }, axis: { int: 0 } }),
          );
    const replacement =
      seen.dtype === dtypes.int32
        ? apply('Identity', [whole], { T: int32 })
        : cast(whole, dtypes.int32, seen.dtype);
    Object.assign(node, replacement.node);
  }

  if (first.length !== second.length || first.some(({ op }, index) => op !== second[index].op)) {
    throw new Error('A compiled function must run the same ops for all sizes.');
  }
  first.forEach((node, index) => {
    const twin = second[index];
    if (JSON.stringify(node.attributes) === JSON.stringify(twin.attributes)) return;
    const [seen, seenAgain] = [node.attributes.shape, twin.attributes.shape];
    if (node.op === 'Placeholder' && 'shape' in seen && 'shape' in seenAgain) {
      node.attributes.shape = {
        shape: seen.shape.map((length, axis) => (length === seenAgain.shape[axis] ? length : -1)),
      };
    } else {
      generaliseConstant(node, twin);
    }
  });
  return sizes;
}
