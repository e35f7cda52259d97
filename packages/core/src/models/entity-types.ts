// Entity types for any model: a tagger for all entities, and a classifier of spans, on the first part's encoder.
import type { RunSpec } from '@birte/config';
import type { TokenRange } from '@birte/datasets';
import {
  type Compile,
  type Fed,
  type Field,
  floats,
  gather,
  type Scope,
  type Size,
  softmaxCrossEntropy,
  type Tensor,
  tf,
} from '@birte/graph';
import type { Random } from '@birte/platform';
import { dense } from '../layers/dense.ts';
import { type Spans, spansOf, spanVectors } from '../layers/spans.ts';
import { binaryScheme, decodeRows, targetsOf } from '../layers/tagging.ts';
import { nearMisses, straySpan } from '../negative-spans.ts';
import { carried, packRows } from '../rows.ts';
import { distinctRanges, isSame } from '../sampling.ts';
import { type LabelledWindow, type Link, type Network, type Part, part, type Predict } from './network.ts';

/** The classifier's loss is a mean over spans, and would otherwise outweigh the taggers' means over tokens. */
const CLASSIFIER_WEIGHT = 0.2;

interface TypedSample {
  /** The model's own sample. */
  drawn: unknown;
  labelled: LabelledWindow;
  /** Spans with their class: 0 for no entity, and from 1 the types. */
  classes: { range: TokenRange; label: number }[];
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

export function withEntityTypes(
  network: Network,
  { network: settings, train }: RunSpec,
  types: number,
): Network<TypedSample> {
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

  const ownSamples = (batch: TypedSample[]): unknown[] => batch.map(({ drawn }) => drawn);
  const [first, ...others] = network.parts;
  const withTypes = part({
    name: first.name,
    feed(batch: TypedSample[]) {
      const own = first.feed(ownSamples(batch));
      const rows = {
        ...packRows(batch.map(({ labelled }) => labelled.window.ids.length)),
        size: own.sentences.ids.axes[0] as Size,
      };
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
      const typing = {
        spans,
        labels: floats(labels, spans.count, classes),
        weights: floats(weights, spans.count),
      };
      return { ...own, tagging: targetsOf(scheme, rows, gold, train.lossAverage), typing };
    },
    forward(scope, feed) {
      const { losses, states } = first.forward(scope, feed);
      const { spans, labels, weights } = feed.typing;
      const entity = {
        'entity.span': scheme.loss(spanLogits(scope, states), feed.tagging),
        'entity.type': softmaxCrossEntropy(classLogits(scope, states, spans), labels, weights),
      };
      return { losses: { ...losses, ...entity }, states };
    },
  });

  function predictor(compile: Compile): Predict {
    const predictLinks = network.predictor(compile);
    const tag = compile<{ states: Field }>('entity.span', (scope, { states }) => ({
      logits: spanLogits(scope, states),
    }));
    const classify = compile<{ states: Field; spans: Spans }>('entity.type', (scope, { states, spans }) => ({
      logits: classLogits(scope, states, spans),
    }));
    return async (windows, decoding) => {
      const { batch, predictions } = await predictLinks(windows, decoding);
      const states = carried(batch.outputs.states, batch.rows.size);
      const tagged = decodeRows(scheme, batch.rows, (await tag({ states })).logits, decoding);
      // A link's entity needs a type even where the tagger missed it, or the classifier would say "none".
      const candidates = predictions.flatMap(({ links }, sentence) => [
        ...new Map([
          ...tagged[sentence].map(
            ({ range, score }) => [`${range}`, { sentence, range, score, isLinked: false }] as const,
          ),
          ...endsOf(links).map(
            (range) => [`${range}`, { sentence, range, score: 1, isLinked: true }] as const,
          ),
        ] as [string, { sentence: number; range: TokenRange; score: number; isLinked: boolean }][]).values(),
      ]);
      const { logits } = await classify({ states, spans: spansOf(batch.rows, candidates) });
      for (const prediction of predictions) prediction.typed = [];
      candidates.forEach(({ sentence, range, score, isLinked }, index) => {
        const [none, ...ofTypes] = softmaxOf(logits.values.subarray(index * classes, (index + 1) * classes));
        const best = Math.max(...ofTypes);
        if (isLinked || best > none)
          predictions[sentence].typed!.push({
            range,
            type: ofTypes.indexOf(best),
            score: Math.min(score, best),
          });
      });
      return { batch, predictions };
    };
  }

  return {
    sample: (labelled, random) => ({
      drawn: network.sample(labelled, random),
      labelled,
      classes: sampleClasses(labelled, random),
    }),
    parts: [
      withTypes,
      ...others.map((other): Part<TypedSample> => ({
        ...other,
        feed: (batch) => other.feed(ownSamples(batch)),
      })),
    ],
    predictor,
  };
}
