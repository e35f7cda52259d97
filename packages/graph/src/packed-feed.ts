// A feed as three arrays. Each array that a step is fed costs a transfer, to a thread and then to a GPU.
import { type Field, floats, ints, leavesOf } from './feed.ts';

export interface PackedFeed {
  sizes: number[];
  /** The fields of each type, end to end. */
  int32: Int32Array<ArrayBuffer>;
  float32: Float32Array<ArrayBuffer>;
}

function joined<Values extends Int32Array | Float32Array>(
  Type: new (length: number) => Values,
  parts: ArrayLike<number>[],
): Values {
  const whole = new Type(parts.reduce((sum, { length }) => sum + length, 0));
  parts.reduce((offset, part) => (whole.set(part, offset), offset + part.length), 0);
  return whole;
}

export function packFeed(feed: unknown): PackedFeed {
  const { fields, sizes } = leavesOf(feed);
  const valuesOf = (dtype: Field['dtype']): ArrayLike<number>[] =>
    fields.filter((field) => field.dtype === dtype).map(({ values }) => values);
  return {
    sizes: sizes.map(({ value }) => value),
    int32: joined(Int32Array, valuesOf('int32')),
    float32: joined(Float32Array, valuesOf('float32')),
  };
}

/** What `packInputs` makes a graph take, for the feed that is the list of these. */
export function packedInputsOf(parts: PackedFeed[]): Field[] {
  const int32 = joined(
    Int32Array,
    parts.map((part) => part.int32),
  );
  const float32 = joined(
    Float32Array,
    parts.map((part) => part.float32),
  );
  const sizes = parts.flatMap((part) => part.sizes);
  return [ints(sizes, sizes.length), ints(int32, int32.length), floats(float32, float32.length)];
}
