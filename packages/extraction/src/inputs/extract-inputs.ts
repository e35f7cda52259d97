import type { Example } from '@birte/datasets';
import type { Extractor } from '../extractor.ts';
import { inGroups } from '../groups.ts';
import type { Input, Inputs } from './open-inputs.ts';

export interface Extracted extends Pick<Input, 'part' | 'filesDone'> {
  /** Of a part, with offsets into that part. */
  example: Example;
  /** No more is at hand just now, so this is the time to show what there is. */
  endsGroup: boolean;
}

/** Streams the records of the inputs, in their order. */
export async function* extractInputs(
  { texts }: Inputs,
  extractor: Extractor,
  signal?: AbortSignal,
): AsyncGenerator<Extracted> {
  for await (const group of inGroups(texts, ({ text }) => text.length)) {
    const examples = await extractor.extract(group, signal);
    yield* group.map(({ part, filesDone }, index) => ({
      example: examples[index],
      part,
      filesDone,
      endsGroup: index === group.length - 1,
    }));
  }
}
