// Turns the training split into windows with their triples.
import type { LabelledWindow, Link, Model, Window } from '@birte/core';
import {
  atEveryMention,
  type Entity,
  type Example,
  isAligned,
  type Span,
  type Triple,
  type TokenRange,
  tokenRange,
  type Dataset,
} from '@birte/datasets';
import { UserError } from '@birte/platform';
import { sentencesOfText, sentencesOfTriple } from './sentences.ts';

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

/** The triples at every mention in a window. Where the model reads one sentence at a time, a mention counts only in the triple's own. */
function atAllMentions(
  { text, tokens }: Window,
  triples: Triple[],
  oneAtATime: Span[] | undefined,
): Triple[] {
  if (!oneAtATime) return atEveryMention(text, { start: tokens[0].start, end: tokens.at(-1)!.end }, triples);
  const bySentence = Map.groupBy(triples, (triple) => sentencesOfTriple(oneAtATime, triple)[0]);
  return [...bySentence].flatMap(([sentence, own]) => atEveryMention(text, oneAtATime[sentence], own));
}

/** `beyondWindows` counts the aligned triples that no single window holds. */
export async function labelWindows(
  model: Model,
  examples: Example[],
): Promise<{ windows: LabelledWindow[]; beyondWindows: number }> {
  const { spec, reading } = model;
  const [relationIndex, typeIndex] = [model.relations, model.entityTypes].map(
    (names) => new Map(names.map((name, index) => [name, index])),
  );
  const windows: LabelledWindow[] = [];
  let beyondWindows = 0;
  for (const { text, triples, entities = [] } of examples) {
    const sentences = spec.train.paragraphs ? await sentencesOfText(text, reading.language) : undefined;
    const aligned = triples.filter(isAligned);
    const isPartial = aligned.length < triples.length || entities.some(({ start }) => start === null);
    const unplaced = new Set(aligned);
    const all = model.windowsOf(text, sentences);
    for (const [index, window] of all.entries()) {
      const place = (entity: Entity): TokenRange | null =>
        positionsIn(window, entity, index === 0, index === all.length - 1);
      const held = aligned.filter(({ subject, object }) => place(subject) && place(object));
      for (const triple of held) unplaced.delete(triple);
      const labelled =
        spec.train.mentions === 'all' && held.length > 0
          ? atAllMentions(window, held, reading.sentences === 1 ? sentences : undefined)
          : held;
      const links = labelled.flatMap((triple): Link[] => {
        const [subject, object] = [place(triple.subject), place(triple.object)];
        return subject && object ? [{ subject, relation: relationIndex.get(triple.relation)!, object }] : [];
      });
      const typed = entities.flatMap((entity) => {
        const [range, type] = [place(entity), typeIndex.get(entity.type!)];
        return range && type !== undefined ? [{ range, type }] : [];
      });
      if (!isPartial || links.length + typed.length > 0) windows.push({ window, links, typed, isPartial });
    }
    beyondWindows += unplaced.size;
  }
  return { windows, beyondWindows };
}

/** The windows to train on. Says what could not be labelled, and throws if that is everything. */
export async function trainingWindows(
  model: Model,
  dataset: Dataset,
  notify: (message: string) => void,
): Promise<LabelledWindow[]> {
  const { windows, beyondWindows } = await labelWindows(model, dataset.splits.train);
  const limit = `window of ${model.spec.encoder.maxTokens} tokens (encoder.maxTokens)`;
  if (windows.every(({ links }) => links.length === 0))
    throw new UserError(
      `Nothing can be learnt from ${dataset.label}: no training triple fits in one ${limit}.`,
    );
  if (beyondWindows > 0)
    notify(`${beyondWindows} training triples fit in no single ${limit}, and are left out.`);
  return windows;
}
