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

/** `path` is the keys that lead to the leaf. */
export interface Visitor {
  field(field: Field, path: string[]): Tensor;
  size(size: Size, path: string[]): number;
}

export function mapFeed<Feed>(feed: Feed, visitor: Visitor, path: string[] = []): Fed<Feed> {
  if (feed instanceof Field) return visitor.field(feed, path) as Fed<Feed>;
  if (feed instanceof Size) return visitor.size(feed, path) as Fed<Feed>;
  if (Array.isArray(feed))
    return feed.map((part, index) => mapFeed(part, visitor, [...path, `${index}`])) as never;
  if (feed === undefined) return feed as Fed<Feed>;
  if (typeof feed !== 'object' || feed === null)
    throw new Error(`A feed holds fields and sizes, not ${String(feed)}.`);
  return Object.fromEntries(
    Object.entries(feed).map(([key, part]) => [key, mapFeed(part, visitor, [...path, key])]),
  ) as Fed<Feed>;
}

export interface Leaves {
  fields: Field[];
  sizes: Size[];
  /** Where each first occurs, such as `grid.mask`, or `grid.mask.3` for the size of an axis. */
  names: Map<Field | Size, string>;
}

/** A feed's distinct fields and sizes, in an order that depends only on its structure. */
export function leavesOf(feed: unknown): Leaves {
  const names: Leaves['names'] = new Map();
  const meet = (leaf: Field | Size, path: unknown[]): never =>
    names.getOrInsert(leaf, path.join('.')) as never;
  mapFeed(feed, {
    field(field, path) {
      for (const [index, axis] of field.axes.entries())
        if (axis instanceof Size) meet(axis, [...path, index]);
      return meet(field, path);
    },
    size: meet,
  });
  const leaves = [...names.keys()];
  return {
    fields: leaves.filter((leaf) => leaf instanceof Field),
    sizes: leaves.filter((leaf) => leaf instanceof Size),
    names,
  };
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
