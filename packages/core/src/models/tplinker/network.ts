// TPLinker (Wang et al. 2020). A pair of tokens i <= j may be an entity's ends, and for each relation may link the
// first tokens, or the last, of a subject and its object.
import {
  type Fed,
  oneOfTwoCrossEntropy,
  type Scope,
  sigmoidCrossEntropy,
  type Tensor,
  tf,
} from '@birte/graph';
import type { Encoder, Sentences } from '../../encoders/encoder.ts';
import { dense } from '../../layers/dense.ts';
import type { Window } from '../../text/tokenizer.ts';
import {
  distinctPairs,
  keyOf,
  pairSums,
  type Positions,
  project,
  type Projected,
  type TokenPairs,
} from '../../token-pairs/layer.ts';
import { drawPairs, type PairSample, pairTargets } from '../../token-pairs/targets.ts';
import { sampledSentences } from '../cascade.ts';
import { type Network, part } from '../network.ts';
import { tplinkerPredictor } from './decoding.ts';
import { inOrder, linkColumn, spansOf } from './handshakes.ts';
import type { TplinkerSpec } from './settings.ts';

interface Handshakes {
  window: Window;
  step: number;
  entities: PairSample;
  links: PairSample;
}

export function tplinkerNetwork(
  { network, train }: TplinkerSpec,
  encoder: Encoder,
  relations: number,
): Network<Handshakes> {
  const deviation = network.initialDeviation;

  function encode(scope: Scope, sentences: Fed<Sentences>): Projected & { states: Tensor } {
    const states = scope.dropout(encoder.encode(scope.in('encoder', 'encoder'), sentences), network.dropout);
    return { states, ...project(scope, states, network.width ?? encoder.width, deviation) };
  }

  /** The paper's softmaxes, with the logit of "none" held at zero. */
  const head =
    (name: string, width: number, bias: number, blocks: number) =>
    (scope: Scope, projected: Projected, pairs: Fed<TokenPairs>): Tensor =>
      tf.add(dense(scope.in(name), tf.tanh(pairSums(projected, pairs)), width, { deviation, blocks }), bias);
  const entityLogits = head('entity', 1, network.taggerBias, 1);
  const linkLogits = head('link', 4 * relations, network.relationBias, 4);

  const training = part({
    name: 'model',
    feed(batch: Handshakes[], room) {
      const { rows, sentences } = sampledSentences(encoder, batch, room);
      // The weight moves from the entities to the links. These are the paper's weights, times its 2R + 1.
      const progress = train.linkWarmup === null ? 1 : Math.min(batch[0].step / train.linkWarmup, 1);
      return {
        sentences,
        entities: pairTargets(
          rows,
          batch.map(({ entities }) => entities),
          1,
          1 + (2 * relations + 1) * (1 - progress),
        ),
        links: pairTargets(
          rows,
          batch.map(({ links }) => links),
          4 * relations,
          train.relationWeight * progress,
        ),
      };
    },
    forward(scope, { sentences, entities, links }) {
      const encoded = encode(scope, sentences);
      const losses = {
        entities: sigmoidCrossEntropy(
          entityLogits(scope, encoded, entities.pairs),
          entities.labels,
          entities.weights,
        ),
        links: oneOfTwoCrossEntropy(linkLogits(scope, encoded, links.pairs), links.labels, links.weights),
      };
      return { losses, states: encoded.states };
    },
  });

  return {
    sample(labelled, random, step) {
      const { window, links, isPartial } = labelled;
      const entities = links.flatMap(({ subject, object }) => [subject, object]);
      const all = links.flatMap(({ subject, relation, object }) =>
        [0, 1].map((end) => {
          const ends: Positions = [subject[end], object[end]];
          return { positions: inOrder(ends), column: linkColumn(ends, end, relation, relations) };
        }),
      );
      // A relation that holds both ways has only one class to give a pair.
      const marks = [
        ...new Map(
          all.map((mark) => [`${keyOf(mark.positions)} ${mark.column % (2 * relations)}`, mark]),
        ).values(),
      ];
      const drawn = drawPairs(
        labelled,
        marks.map(({ positions }) => positions),
        train.otherPairs,
        random,
      );
      return {
        window,
        step,
        entities: {
          pairs: isPartial ? distinctPairs(entities) : spansOf(window),
          marks: entities.map((positions) => ({ positions, column: 0 })),
        },
        links: { pairs: distinctPairs(drawn.map(inOrder)), marks },
      };
    },
    parts: [training],
    predictor: (compile) =>
      tplinkerPredictor({ encoder, relations, encode, entityLogits, linkLogits }, compile),
  };
}
