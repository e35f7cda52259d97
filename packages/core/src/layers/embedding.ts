import { gather, type Scope, type Tensor } from '@birte/graph';

export function embed(
  scope: Scope,
  ids: Tensor,
  [count, width]: [number, number],
  deviation: number,
): Tensor {
  return gather(scope.weight('weight', [count, width], { deviation }), ids);
}

/** `ids` are the batch's token ids. Training may leave out of the table the rows that it never sees. */
export function embedTokens(scope: Scope, ids: Tensor, shape: [number, number], deviation: number): Tensor {
  return gather(scope.weight('weight', shape, { deviation, byToken: true }), ids);
}
