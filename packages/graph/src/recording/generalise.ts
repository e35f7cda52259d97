// One graph serves every batch size and length, with no buckets and no padding to fit them.
//
// A function is recorded with primes for its sizes, and again with other primes. A number that differs between
// the two is a product of sizes, and its prime factors tell which. It becomes that product, computed as the
// graph runs. Any other difference between the recordings is refused.
import { apply, cast, constant, constantOf, dtypes, type Node, placeholder, type Value } from '../node.ts';
import { sizeValues } from './stand-ins.ts';

const int32 = { type: dtypes.int32 };

function multiplicity(value: number, prime: number): number {
  return value !== 0 && value % prime === 0 ? 1 + multiplicity(value / prime, prime) : 0;
}

/** A length that differs between the recordings is not known until the graph runs. */
function commonShape([first, ...others]: number[][]): number[] {
  return first.map((length, axis) => (others.every((other) => other[axis] === length) ? length : -1));
}

/** Rewrites the first recording in place. Returns the placeholder for the vector of sizes. */
export function generalise(recordings: Node[][], count: number): Value {
  const lengthsIn = sizeValues(count);
  const [primes] = lengthsIn;
  const sizes = placeholder(dtypes.int32, [count]);
  const unpacked = apply('Unpack', [sizes], { T: int32, num: { int: count }, axis: { int: 0 } }).node;
  const made = new Map<string, Value>();

  /** `seen` is one number as each recording has it. */
  function productOf(seen: number[]): Value {
    const factors = primes.flatMap((prime, index) =>
      Array<number>(Math.max(0, multiplicity(seen[0], prime) - multiplicity(seen[1], prime))).fill(index),
    );
    const fixed = factors.reduce((rest, index) => rest / primes[index], seen[0]);
    const products = lengthsIn.map((lengths) =>
      factors.reduce((product, index) => product * lengths[index], fixed),
    );
    if (!Number.isInteger(fixed) || products.some((product, recording) => product !== seen[recording]))
      throw new Error('In a compiled function, a length must be a product of sizes and whole numbers.');
    const times = (product: Value, index: number): Value =>
      apply('Mul', [product, { node: unpacked, index }], { T: int32 });
    return made.getOrInsertComputed(`${seen}`, () =>
      factors.reduce(times, constant(dtypes.int32, [], [fixed])),
    );
  }

  function generaliseConstant(twins: Node[]): Node {
    const constants = twins.flatMap((twin) => constantOf(twin) ?? []);
    const [first] = constants;
    if (
      !first ||
      first.dtype === dtypes.float32 ||
      first.shape.length > 1 ||
      constants.some(({ shape }) => `${shape}` !== `${first.shape}`)
    )
      throw new Error(
        `A compiled function's ${twins[0].op} depends on a size other than through a shape. Feed that value.`,
      );
    const seen = first.values.map((_, index) => constants.map(({ values }) => values[index]));
    const lengths = seen.map(productOf);
    const whole =
      first.shape.length === 0
        ? lengths[0]
        : made.getOrInsertComputed(JSON.stringify(seen), () =>
            apply('Pack', lengths, { T: int32, N: { int: lengths.length }, axis: { int: 0 } }),
          );
    return (
      first.dtype === dtypes.int32
        ? apply('Identity', [whole], { T: int32 })
        : cast(whole, dtypes.int32, first.dtype)
    ).node;
  }

  if (new Set(recordings.map(wiringOf)).size > 1)
    throw new Error('A compiled function must run the same ops for all sizes.');
  recordings[0].forEach((node, index) => {
    const twins = recordings.map((nodes) => nodes[index]);
    node.outputs = node.outputs!.map(({ dtype }, output) => ({
      dtype,
      shape: commonShape(twins.map(({ outputs }) => outputs![output].shape)),
    }));
    if (node.op === 'Placeholder') node.attributes.shape = { shape: node.outputs[0].shape };
    else if (new Set(twins.map(({ attributes }) => JSON.stringify(attributes))).size > 1)
      Object.assign(node, generaliseConstant(twins));
  });
  return sizes;
}

/** The ops of a recording, and which outputs each one reads. */
function wiringOf(nodes: Node[]): string {
  const places = new Map(nodes.map((node, place) => [node, place]));
  return nodes
    .map(({ op, inputs }) => `${op} ${inputs.map(({ node, index }) => `${places.get(node)}:${index}`)}`)
    .join('\n');
}
