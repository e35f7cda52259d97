// The least time that BERT-base's arithmetic and memory traffic could take, at the measured rates.
import type { Floor } from './peer.ts';

/** The weights that every token is multiplied by, and all those that the optimiser updates. */
const MULTIPLIED = 12 * (4 * 768 * 768 + 2 * 768 * 3072);
const BERT_WEIGHTS = 108e6;
/** Adam reads the weight, the gradient and two moments, and writes three of them back. */
const UPDATE_BYTES = 7 * 4;

function productSeconds({ gflops }: Floor, precision: string, multiplications: number): number {
  return (2 * multiplications) / 1e9 / ((precision === 'bf16' && gflops.bf16) || gflops.fp32);
}

/** One product forward and two backward, then the update. Attention and all elementwise work count as free. */
export function stepFloor(floor: Floor, precision: string, tokens: number, headWeights: number): number {
  const update = ((BERT_WEIGHTS + headWeights) * UPDATE_BYTES) / 1e9 / floor.gigabytesPerSecond.update;
  return productSeconds(floor, precision, 3 * MULTIPLIED * tokens) + update;
}
