// Entity types for any model: a tagger for all entities, and a classifier of spans.
import type { RunSpec } from '@birte/config';
import type { TokenRange } from '@birte/datasets';
import {
  type Fed,
  type Field,
  floats,
  gather,
  type Scope,
  softmaxCrossEntropy,
  type Tensor,
  tf,
} from '@birte/graph';
import type { Random } from '@birte/platform';
import { dense } from '../layers/dense.ts';
import { type Spans, spansOf, spanVectors } from '../layers/spans.ts';
import { binaryScheme, decodeRows, type Targets, targetsOf } from '../layers/tagging.ts';
import { nearMisses, straySpan } from '../negative-spans.ts';
import { distinctRanges, isSame } from '../sampling.ts';
import type { Head } from './heads.ts';
import type { LabelledWindow, Link } from './network.ts';

/** The classifier's loss is a mean over spans, and would otherwise outweigh the taggers' means over tokens. */
const CLASSIFIER_WEIGHT = 0.2;

interface TypedSample {
  labelled: LabelledWindow;
  /** Spans with their class: 0 for no entity, and from 1 the types. */
  classes: { range: TokenRange; label: number }[];
}

interface TypedFeed {
  tagging: Targets;
  spans: Spans;
  labels: Field;
  weights: Field;
}

const endsOf = (links: Link[]): TokenRange[] => links.flatMap(({ subject, object }) => [subject, object]);

function entitiesOf({ typed, links }: LabelledWindow): TokenRange[] {
  return distinctRanges([...typed.map(({ range }) => range), ...endsOf(links)]);
}

function sampleClasses(labelled: LabelledWindow, random: Random): TypedSample['classes'] {
  const { window, typed, isPartial } = labelled;
  const entities = entitiesOf(labelled);
  const mistakes = isPartial
    ? []
    : [straySpan(window.tokens.length, entities, random), ...nearMisses(window, entities, random)];
  return [
    ...typed.map(({ range, type }) => ({ range, label: 1 + type })),
    ...mistakes
      .filter((range) => !entities.some((entity) => isSame(entity, range)))
      .map((range) => ({ range, label: 0 })),
  ];
}

function softmaxOf(logits: Float32Array): number[] {
  const highest = Math.max(...logits);
  const powers = Array.from(logits, (logit) => Math.exp(logit - highest));
  const total = powers.reduce((sum, power) => sum + power);
  return powers.map((power) => power / total);
}

export function entityTypeHead(
  { network: settings, train }: RunSpec,
  types: number,
): Head<TypedSample, TypedFeed> {
  const scheme = binaryScheme();
  const classes = 1 + types;
  const deviation = settings.initialDeviation;

  /** [rows, 2] */
  const spanLogits = (scope: Scope, states: Tensor): Tensor =>
    scheme.withBias(
      dense(scope.in('entity.tagger'), scope.dropout(states, settings.dropout), scheme.width, { deviation }),
      settings.taggerBias,
    );

  /** [spans, classes] */
  function classLogits(scope: Scope, states: Tensor, spans: Fed<Spans>): Tensor {
    const vectors = tf.concat(
      [spanVectors(states, spans, 'max'), gather(states, spans.first), gather(states, spans.last)],
      1,
    );
    return dense(scope.in('entity.classifier'), scope.dropout(vectors, settings.dropout), classes, {
      deviation,
    });
  }

  return {
    sample: (labelled, random) => ({ labelled, classes: sampleClasses(labelled, random) }),

    feed(batch, rows) {
      const gold = batch.map(({ labelled }) => ({
        spans: entitiesOf(labelled).map((range) => ({ range, label: 0 })),
        isPartial: labelled.isPartial,
      }));
      const samples = batch.flatMap(({ classes }, sentence) =>
        classes.map((sample) => ({ ...sample, sentence })),
      );
      const spans = spansOf(rows, samples);
      const labels = new Float32Array(spans.count.value * classes);
      samples.forEach(({ label }, index) => (labels[index * classes + label] = 1));
      const weights = new Float32Array(spans.count.value).fill(
        CLASSIFIER_WEIGHT / samples.length,
        0,
        samples.length,
      );
      return {
        tagging: targetsOf(scheme, rows, gold, train.lossAverage),
        spans,
        labels: floats(labels, spans.count, classes),
        weights: floats(weights, spans.count),
      };
    },

    losses: (scope, states, { tagging, spans, labels, weights }) => ({
      'entity.span': scheme.loss(spanLogits(scope, states), tagging),
      'entity.type': softmaxCrossEntropy(classLogits(scope, states, spans), labels, weights),
    }),

    predictor(compile) {
      const tag = compile<{ states: Field }>('entity.span', (scope, { states }) => ({
        logits: spanLogits(scope, states),
      }));
      const classify = compile<{ states: Field; spans: Spans }>(
        'entity.type',
        (scope, { states, spans }) => ({ logits: classLogits(scope, states, spans) }),
      );
      return async (predictions, { states, rows }, decoding) => {
        const tagged = decodeRows(scheme, rows, (await tag({ states })).logits, decoding);
        // A link's entity needs a type even where the tagger missed it, or the classifier would say "none".
        const candidates = predictions.flatMap(({ links }, sentence) => {
          const all = [
            ...tagged[sentence].map(({ range, score }) => ({ sentence, range, score, isLinked: false })),
            ...endsOf(links).map((range) => ({ sentence, range, score: 1, isLinked: true })),
          ];
          return [...new Map(all.map((candidate) => [`${candidate.range}`, candidate])).values()];
        });
        const { logits } = await classify({ states, spans: spansOf(rows, candidates) });
        for (const prediction of predictions) prediction.typed = [];
        candidates.forEach(({ sentence, range, score, isLinked }, index) => {
          const [none, ...ofTypes] = softmaxOf(
            logits.values.subarray(index * classes, (index + 1) * classes),
          );
          const best = Math.max(...ofTypes);
          if (isLinked || best > none)
            predictions[sentence].typed!.push({
              range,
              type: ofTypes.indexOf(best),
              score: Math.min(score, best),
            });
        });
      };
    },
  };
}
