import { chunksOf, type WindowPrediction, type Model, type Predict, type Window } from '@birte/core';
import type { Entity, Example, TokenRange, Triple } from '@birte/datasets';
import type { Compile } from '@birte/graph';
import type { Prediction, Route } from '@birte/metrics';

/** Enough rows for full-speed products, and few enough to stay in the cache. */
const TOKENS_AT_ONCE = 1024;

export type Extraction = Omit<Prediction, 'gold'>;

interface PredictOptions {
  /** Replaces the model's own. */
  threshold?: number;
  onBatch?: () => unknown;
}

function entityAt({ text, tokens }: Window, [first, last]: TokenRange): Entity {
  const [start, end] = [tokens[first - 1].start, tokens[last - 1].end];
  return { text: text.slice(start, end), start, end };
}

/** A model that was trained on every mention finds a triple at each. This keeps the most confident in the window. */
function onceEach(window: Window, links: WindowPrediction['links']): WindowPrediction['links'] {
  const rising = links.toSorted((a, b) => a.score - b.score);
  const keyed = rising.map((link) => {
    const [subject, object] = [link.subject, link.object].map((range) => entityAt(window, range).text);
    return [JSON.stringify([subject, link.relation, object]), link] as const;
  });
  return [...new Map(keyed).values()];
}

/** Joins a text's windows. A triple that two windows or two routes find comes once, with its higher score. */
function merge(
  text: string,
  windows: { window: Window; found: WindowPrediction }[],
  relations: string[],
): Extraction {
  const triples = new Map<string, Triple>();
  const ground: Prediction['ground'] = {};
  for (const { window, found } of windows) {
    for (const { score, ...link } of found.links) {
      const [subject, object] = [entityAt(window, link.subject), entityAt(window, link.object)];
      const key = [subject.start, subject.end, object.start, object.end, link.relation].join();
      const isBetter = subject.text && object.text && score > (triples.get(key)?.score ?? 0);
      if (isBetter) triples.set(key, { subject, relation: relations[link.relation], object, score });
    }
    for (const [route, ranges] of Object.entries(found.ground)) {
      (ground[route as Route] ??= []).push(...ranges.map((range) => entityAt(window, range).text));
    }
  }
  const inOrder = [...triples.values()].sort(
    (a, b) => a.subject.start! - b.subject.start! || a.object.start! - b.object.start!,
  );
  return { text, triples: inOrder, ground };
}

/** A model's compiled inference, from texts to triples. */
export class Predictor {
  readonly model: Model;
  readonly #predict: Predict;

  constructor(model: Model, compile: Compile) {
    this.model = model;
    this.#predict = model.predictor(compile);
  }

  /** Reads windows of like length together. */
  async predict(texts: string[], { threshold: given, onBatch }: PredictOptions = {}): Promise<Extraction[]> {
    const perText = texts.map((text) => this.model.windowsOf(text));
    const byLength = perText.flat().sort((a, b) => a.ids.length - b.ids.length);
    const { network, train } = this.model.spec;
    const tuned = given === undefined ? this.model.thresholds : undefined;
    const { threshold, cutoff } = tuned ?? { threshold: given ?? network.threshold, cutoff: 0 };
    const found = new Map<Window, WindowPrediction>();
    for (const batch of chunksOf(byLength, TOKENS_AT_ONCE, ({ ids }) => ids.length)) {
      const predictions = await this.#predict(batch, { threshold, decoder: network.decoder });
      predictions.forEach(({ ground, links }, index) => {
        const kept = links.filter(({ score }) => score >= cutoff);
        found.set(batch[index], {
          ground,
          links: train.mentions === 'all' ? onceEach(batch[index], kept) : kept,
        });
      });
      await onBatch?.();
    }
    return perText.map((windows, index) =>
      merge(
        texts[index],
        windows.map((window) => ({ window, found: found.get(window)! })),
        this.model.relations,
      ),
    );
  }

  /** Sets each example's gold triples beside those predicted. */
  async predictSplit(examples: Example[], options: PredictOptions): Promise<Prediction[]> {
    const texts = examples.map(({ text }) => text);
    const extractions = await this.predict(texts, options);
    return extractions.map((extraction, index) => ({ ...extraction, gold: examples[index].triples }));
  }
}
