// What a compiled function is called with: a tree of plain objects whose leaves are fields and sizes.
import type { Tensor } from '@tensorflow/tfjs-core';

/** A length that changes from call to call. Axes that must agree share one `Size`. */
export class Size {
  readonly value: number;

  constructor(value: number) {
    this.value = value;
  }
}

export type Axis = number | Size;

export class Field {
  readonly dtype: 'float32' | 'int32';
  readonly axes: Axis[];
  readonly values: ArrayLike<number>;

  constructor(dtype: 'float32' | 'int32', axes: Axis[], values: ArrayLike<number>) {
    this.dtype = dtype;
    this.axes = axes;
    this.values = values;
  }
}

export const ints = (values: ArrayLike<number>, ...axes: Axis[]): Field => new Field('int32', axes, values);
export const floats = (values: ArrayLike<number>, ...axes: Axis[]): Field =>
  new Field('float32', axes, values);

/** A feed as the function sees it: fields have become tensors, and sizes numbers. */
export type Fed<Feed> = Feed extends Field
  ? Tensor
  : Feed extends Size
    ? number
    : { [Key in keyof Feed]: Fed<Feed[Key]> };

export interface Visitor {
  field(field: Field): Tensor;
  size(size: Size): number;
}

export function mapFeed<Feed>(feed: Feed, visitor: Visitor): Fed<Feed> {
  if (feed instanceof Field) return visitor.field(feed) as Fed<Feed>;
  if (feed instanceof Size) return visitor.size(feed) as Fed<Feed>;
  if (Array.isArray(feed)) return feed.map((part) => mapFeed(part, visitor)) as never;
  if (feed === undefined) return feed as Fed<Feed>;
  if (typeof feed !== 'object' || feed === null)
    throw new Error(`A feed holds fields and sizes, not ${String(feed)}.`);
  return Object.fromEntries(
    Object.entries(feed).map(([key, part]) => [key, mapFeed(part, visitor)]),
  ) as Fed<Feed>;
}

/** A feed's distinct fields and sizes, in an order that depends only on its structure. */
export function leavesOf(feed: unknown): { fields: Field[]; sizes: Size[] } {
  const fields = new Set<Field>();
  const sizes = new Set<Size>();
  mapFeed(feed, {
    field(field) {
      fields.add(field);
      for (const axis of field.axes) if (axis instanceof Size) sizes.add(axis);
      return undefined as never;
    },
    size: (size) => sizes.add(size).size,
  });
  return { fields: [...fields], sizes: [...sizes] };
}

/** What a recorded graph is fed, in the order of its `inputs`: the vector of sizes, and then each field. */
export function inputsOf(feed: unknown): Field[] {
  const { fields, sizes } = leavesOf(feed);
  return [
    ints(
      sizes.map(({ value }) => value),
      sizes.length,
    ),
    ...fields,
  ];
}

export function shapeOf({ axes }: Field): number[] {
  return axes.map((axis) => (axis instanceof Size ? axis.value : axis));
}
