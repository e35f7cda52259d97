import { gather, type Scope, type Tensor } from '@birte/graph';

export function embed(
  scope: Scope,
  ids: Tensor,
  [count, width]: [number, number],
  deviation: number,
): Tensor {
  return gather(scope.weight('weight', [count, width], { deviation }), ids);
}
