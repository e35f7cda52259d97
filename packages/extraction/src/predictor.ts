import type { Model, Predict, Window, WindowPrediction } from '@birte/core';
import type { Entity, Span, TokenRange } from '@birte/datasets';
import type { Compile } from '@birte/graph';
import type { Prediction, Route } from '@birte/metrics';
import { Batcher } from './batcher.ts';
import { type Labels, merger } from './merge.ts';

/** Enough rows for full-speed products, and few enough to stay in the cache. */
const TOKENS_AT_ONCE = 1024;

/** What the model reads as one: some consecutive sentences of a text, or else all of it. */
export interface Passage {
  text: string;
  sentences?: Span[];
}

/** Offsets refer to the passage's whole text. */
export type Extraction = Labels & Pick<Prediction, 'ground'>;

export interface PassageExtraction extends Extraction {
  /** Where the model sees one text end and another begin: the stretch between their tokens. */
  breaks: Span[];
}

export interface PredictOptions {
  /** Replaces the model's own. */
  threshold?: number;
  signal?: AbortSignal;
}

function entityAt({ text, tokens }: Window, [first, last]: TokenRange): Entity {
  const [start, end] = [tokens[first - 1].start, tokens[last - 1].end];
  return { text: text.slice(start, end), start, end };
}

/** What each route's first stage found, in any of the parts. */
export function groundOf(parts: Pick<Extraction, 'ground'>[]): Extraction['ground'] {
  const ground: Extraction['ground'] = {};
  for (const part of parts)
    for (const [route, names] of Object.entries(part.ground)) {
      const all = (ground[route as Route] ??= []);
      for (const name of names) all.push(name);
    }
  return ground;
}

/** A model on a runtime, from passages to triples. Calls that overlap share batches, and take turns in them. */
export class Predictor {
  readonly model: Model;
  readonly merge: (parts: Labels[]) => Labels;
  readonly #predict: Predict;
  /** By threshold. */
  readonly #batchers = new Map<number, Batcher<Window, WindowPrediction>>();

  constructor(model: Model, compile: Compile) {
    this.model = model;
    this.merge = merger(model);
    this.#predict = model.predictor(compile);
  }

  #batcherFor(threshold: number): Batcher<Window, WindowPrediction> {
    const decoding = { threshold, decoder: this.model.spec.network.decoder };
    const run = async (windows: Window[]): Promise<WindowPrediction[]> =>
      (await this.#predict(windows, decoding)).predictions;
    return this.#batchers.getOrInsertComputed(
      threshold,
      () => new Batcher({ run, costOf: ({ ids }) => ids.length, budget: TOKENS_AT_ONCE }),
    );
  }

  #extractionOf(
    window: Window,
    { links, ground, typed, breaks = [] }: WindowPrediction,
    cutoff: number,
  ): PassageExtraction {
    const { relations, entityTypes } = this.model;
    const triples = links
      .filter(({ score }) => score >= cutoff)
      .map(({ subject, relation, object, score }) => ({
        subject: entityAt(window, subject),
        relation: relations[relation],
        object: entityAt(window, object),
        score,
      }));
    return {
      triples: triples.filter(({ subject, object }) => subject.text && object.text),
      breaks: breaks.map((next) => ({
        start: window.tokens[next - 2].end,
        end: window.tokens[next - 1].start,
      })),
      entities: typed
        ?.map(({ range, type, score }) => ({ ...entityAt(window, range), type: entityTypes[type], score }))
        .filter(({ text }) => text),
      ground: Object.fromEntries(
        Object.entries(ground).map(([route, ranges]) => [
          route,
          ranges.map((range) => entityAt(window, range).text),
        ]),
      ),
    };
  }

  /** Reads windows of like length together. */
  async predict(
    passages: Passage[],
    { threshold: given, signal }: PredictOptions = {},
  ): Promise<PassageExtraction[]> {
    const tuned = given === undefined ? this.model.thresholds : undefined;
    const { threshold, cutoff } = tuned ?? {
      threshold: given ?? this.model.spec.network.threshold,
      cutoff: 0,
    };
    const perPassage = passages.map(({ text, sentences }) => this.model.windowsOf(text, sentences));
    const byLength = perPassage.flat().sort((a, b) => a.ids.length - b.ids.length);
    const predictions = await this.#batcherFor(threshold).submit(byLength, signal);
    const ofWindow = new Map(byLength.map((window, index) => [window, predictions[index]]));
    return perPassage.map((windows) => {
      const parts = windows.map((window) => this.#extractionOf(window, ofWindow.get(window)!, cutoff));
      return { ...this.merge(parts), ground: groundOf(parts), breaks: parts.flatMap(({ breaks }) => breaks) };
    });
  }
}
