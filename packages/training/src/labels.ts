// Turns the training split into windows with their triples.
import type { LabelledWindow, Link, Model, Window } from '@birte/core';
import {
  atEveryMention,
  type Entity,
  type Example,
  type TokenRange,
  tokenRange,
  type Dataset,
} from '@birte/datasets';
import { UserError } from '@birte/platform';

/** An entity's positions, if the window holds all of it. */
function positionsIn(
  { tokens }: Window,
  entity: Entity,
  isFirst: boolean,
  isLast: boolean,
): TokenRange | null {
  const range = tokenRange(tokens, entity);
  const isWhole =
    range &&
    (isFirst || entity.start! >= tokens[0].start) &&
    (isLast || entity.end! <= tokens[tokens.length - 1].end);
  return isWhole ? [range[0] + 1, range[1] + 1] : null;
}

/** `beyondWindows` counts the aligned triples that no single window holds. */
export function labelWindows(
  model: Model,
  examples: Example[],
): { windows: LabelledWindow[]; beyondWindows: number } {
  const relationIndex = new Map(model.relations.map((relation, index) => [relation, index]));
  let beyondWindows = 0;
  const windows = examples.flatMap(({ text, triples }) => {
    const aligned = triples.filter(({ subject, object }) => subject.start !== null && object.start !== null);
    const unplaced = new Set(aligned);
    const own = model.windowsOf(text).map((window, index, all) => {
      const place = (entity: Entity): TokenRange | null =>
        positionsIn(window, entity, index === 0, index === all.length - 1);
      const held = aligned.filter(({ subject, object }) => place(subject) && place(object));
      for (const triple of held) unplaced.delete(triple);
      const labelled =
        model.spec.train.mentions === 'all' && held.length > 0
          ? atEveryMention(text, { start: window.tokens[0].start, end: window.tokens.at(-1)!.end }, held)
          : held;
      const links = labelled.flatMap((triple): Link[] => {
        const [subject, object] = [place(triple.subject), place(triple.object)];
        return subject && object ? [{ subject, relation: relationIndex.get(triple.relation)!, object }] : [];
      });
      return { window, links };
    });
    beyondWindows += unplaced.size;
    return own;
  });
  return { windows, beyondWindows };
}

/** The windows to train on. Says what could not be labelled, and throws if that is everything. */
export function trainingWindows(
  model: Model,
  dataset: Dataset,
  notify: (message: string) => void,
): LabelledWindow[] {
  const { windows, beyondWindows } = labelWindows(model, dataset.splits.train);
  const limit = `window of ${model.spec.encoder.maxTokens} tokens (encoder.maxTokens)`;
  if (windows.every(({ links }) => links.length === 0))
    throw new UserError(
      `Nothing can be learnt from ${dataset.label}: no training triple fits in one ${limit}.`,
    );
  if (beyondWindows > 0)
    notify(`${beyondWindows} training triples fit in no single ${limit}, and are left out.`);
  return windows;
}
