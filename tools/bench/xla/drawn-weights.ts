// Weights that bench_xla.py can draw again, so that none has to travel.
import type { Node, Weight } from '@birte/graph';
import type { WeightSource } from '@birte/tensorflow';

interface Draw {
  name: string;
  shape: number[];
  mean: number;
  deviation: number;
}

/** Uniform, with a deviation of 1: MurmurHash3's last steps, on the number's place. */
function noise(place: number): number {
  let bits = Math.imul(place ^ (place >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (((bits ^ (bits >>> 16)) >>> 8) / 2 ** 24 - 0.5) * Math.sqrt(12);
}

export interface DrawnWeights {
  source: WeightSource;
  /** Of a variable that the step has loaded, from its handle's attributes. */
  describe(attributes: Node['attributes']): Draw & { seed: number; rows?: number[] };
}

/** `tokens` are the rows that the step keeps of the table of token embeddings. */
export function drawnWeights(tokens: number[] | undefined): DrawnWeights {
  const asked: Weight[] = [];
  const drawOf = ({ start }: Weight): Pick<Draw, 'mean' | 'deviation'> =>
    'constant' in start ? { mean: start.constant, deviation: 0 } : { mean: 0, deviation: start.deviation };
  const seedOf = (index: number): number => Math.imul(index + 1, 0x9e3779b9) >>> 0;
  return {
    source(weight) {
      const [{ mean, deviation }, seed] = [drawOf(weight), seedOf(asked.push(weight) - 1)];
      const values = new Float32Array(weight.shape.reduce((size, length) => size * length, 1)).fill(mean);
      if (deviation > 0)
        for (let place = 0; place < values.length; place++) values[place] = deviation * noise(seed + place);
      return values;
    },
    describe(attributes) {
      const [{ text: name }, { shape }] = [
        attributes.shared_name as { text: string },
        attributes.shape as { shape: number[] },
      ];
      const index = asked.findIndex((weight) => `${weight.name}#0` === name);
      if (index < 0) return { name, shape, mean: 0, deviation: 0, seed: 0 };
      return {
        name,
        shape,
        ...drawOf(asked[index]),
        seed: seedOf(index),
        rows: asked[index].start.byToken ? tokens : undefined,
      };
    },
  };
}
