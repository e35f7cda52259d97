import { countBefore, type TokenRange } from './token-range.ts';

export type Decoder = 'nearest' | 'nested';

function pairNearest(starts: number[], ends: number[]): TokenRange[] {
  return starts.flatMap((start): TokenRange[] => {
    const end = ends.at(countBefore(ends, (candidate) => candidate >= start));
    return end === undefined ? [] : [[start, end]];
  });
}

/** Matches starts and ends like brackets. One that is left over shares its neighbour's partner. */
function pairNested(starts: number[], ends: number[]): TokenRange[] {
  const spans: TokenRange[] = [];
  const open: number[] = [];
  let next = 0;
  for (const end of ends) {
    while (starts[next] <= end) open.push(starts[next++]);
    const start = open.pop() ?? spans.at(-1)?.[0];
    if (start !== undefined) spans.push([start, end]);
  }
  return [...spans, ...pairNearest(open, ends)].sort((a, b) => a[0] - b[0] || a[1] - b[1]);
}

/**
 * Turns the tokens tagged as starts and as ends into entities. `nearest` is the paper's rule: each start
 * takes the nearest end at or after it. `nested` agrees with it on entities that do not overlap, and also
 * returns those that share a start, share an end, or lie inside another.
 */
export function pairSpans(starts: number[], ends: number[], decoder: Decoder): TokenRange[] {
  const ascending = (indices: number[]): number[] => [...new Set(indices)].sort((a, b) => a - b);
  return (decoder === 'nested' ? pairNested : pairNearest)(ascending(starts), ascending(ends));
}
