import { setImmediate } from 'node:timers/promises';
import { chunksOf, type Found, type Model, type Predict, type Thresholds, type Window } from '@birte/core';
import type { Entity, TokenRange, Triple } from '@birte/datasets';
import type { Prediction, Route } from '@birte/metrics';
import { Inference, type Precision, tf, type WeightSource } from '@birte/tensor';

/** Enough rows for full-speed products, and few enough to stay in the cache. */
const TOKENS_AT_ONCE = 1024;

export type Extraction = Omit<Prediction, 'gold'>;

function entityAt({ text, tokens }: Window, [first, last]: TokenRange): Entity {
  const [start, end] = [tokens[first - 1].start, tokens[last - 1].end];
  return { text: text.slice(start, end), start, end };
}

/** A model that was taught every mention finds a triple at each. This keeps the surest in the window. */
function onceEach(window: Window, links: Found['links']): Found['links'] {
  const rising = links.toSorted((a, b) => a.score - b.score);
  const keyed = rising.map((link) => {
    const [subject, object] = [link.subject, link.object].map((range) => entityAt(window, range).text);
    return [JSON.stringify([subject, link.relation, object]), link] as const;
  });
  return [...new Map(keyed).values()];
}

/** Joins a text's windows. A triple that two windows or two routes find comes once, with its higher score. */
function merge(text: string, windows: { window: Window; found: Found }[], relations: string[]): Extraction {
  const triples = new Map<string, Required<Triple>>();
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
  readonly #inference: Inference;
  readonly #predict: Predict;
  readonly #thresholds: Thresholds;

  /** A `threshold` replaces the model's own. */
  constructor(
    readonly model: Model,
    precision: Precision,
    threshold?: number,
  ) {
    const tuned = threshold === undefined ? model.thresholds : undefined;
    this.#thresholds = tuned ?? { threshold: threshold ?? model.spec.network.threshold, cutoff: 0 };
    this.#inference = new Inference(precision);
    this.#predict = model.predictor(this.#inference.compile);
  }

  useWeights(weights: WeightSource | undefined): void {
    this.#inference.useWeights(weights);
  }

  /** Reads windows of like length together, and yields to the event loop after each batch. */
  async predict(texts: string[], onBatch?: () => void): Promise<Extraction[]> {
    const perText = texts.map((text) => this.model.windowsOf(text));
    const byLength = perText.flat().sort((a, b) => a.ids.length - b.ids.length);
    const { network, train } = this.model.spec;
    const { threshold, cutoff } = this.#thresholds;
    const found = new Map<Window, Found>();
    for (const batch of chunksOf(byLength, TOKENS_AT_ONCE, ({ ids }) => ids.length)) {
      tf.tidy(() =>
        this.#predict(batch, { threshold, decoder: network.decoder }).forEach(({ ground, links }, index) => {
          const sure = links.filter(({ score }) => score >= cutoff);
          found.set(batch[index], {
            ground,
            links: train.mentions === 'all' ? onceEach(batch[index], sure) : sure,
          });
        }),
      );
      onBatch?.();
      await setImmediate();
    }
    return perText.map((windows, index) =>
      merge(
        texts[index],
        windows.map((window) => ({ window, found: found.get(window)! })),
        this.model.relations,
      ),
    );
  }

  dispose(): void {
    this.#inference.dispose();
  }
}
