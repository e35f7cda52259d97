import { type LabelledWindow, type Model, unknownId, type Window } from '@birte/core';
import { type Random, seededRandom } from '@birte/platform';
import { windowJoiner } from './joined-windows.ts';

/** Hides words as unknown. The rarer a word, the more it is like the ones that training never sees. */
function wordHider(windows: LabelledWindow[], rate: number): (window: Window, random: Random) => Window {
  const counts = new Map<number, number>();
  for (const { window } of windows)
    for (const { id } of window.tokens) counts.set(id, (counts.get(id) ?? 0) + 1);
  return (window, random) => {
    const ids = [...window.ids];
    window.tokens.forEach(({ id, start, end }, index) => {
      if (random.chance(rate / Math.sqrt(counts.get(id)!)))
        ids[index + 1] = unknownId(window.text.slice(start, end).normalize());
    });
    return { ...window, ids };
  };
}

/** Gives a batch's samples, in the model's own form. */
export type Sampler = (batch: LabelledWindow[], step: number) => unknown[];

/** The draws of a step depend on the seed and the step alone, which makes resuming exact. */
export async function sampler(windows: LabelledWindow[], model: Model): Promise<Sampler> {
  const { seed, encoder, train } = model.spec;
  const join = train.paragraphs ? await windowJoiner(windows, model) : undefined;
  const hide = encoder.wordDropout > 0 ? wordHider(windows, encoder.wordDropout) : undefined;
  return (batch, step) => {
    const random = seededRandom(seed, 'draws', step);
    return batch.map((drawn) => {
      const labelled = join?.(drawn, random) ?? drawn;
      return model.sample(
        { ...labelled, window: hide?.(labelled.window, random) ?? labelled.window },
        random,
        step,
      );
    });
  };
}
