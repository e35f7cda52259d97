// OneRel (Shang et al. 2022). For each relation, a triple is a rectangle in the table of subject tokens by object
// tokens, and three of its corners are marked.
import { type Fed, relu, type Scope, sigmoidCrossEntropy, type Tensor, tf } from '@birte/graph';
import type { Encoder, Sentences } from '../../encoders/encoder.ts';
import { dense } from '../../layers/dense.ts';
import type { Window } from '../../text/tokenizer.ts';
import {
  pairSums,
  type Positions,
  project,
  type Projected,
  type TokenPairs,
} from '../../token-pairs/layer.ts';
import { drawPairs, type PairSample, pairTargets, type TokenPairSpec } from '../../token-pairs/targets.ts';
import { sampledSentences } from '../cascade.ts';
import { type Network, part } from '../network.ts';
import { onerelPredictor } from './decoding.ts';

/** Which end of the subject, and which of the object. Decoding starts from the first, which lies between the others. */
const CORNERS = { middle: [0, 1], starts: [0, 0], ends: [1, 1] } as const;
export type Corner = keyof typeof CORNERS;
const cornerNames = Object.keys(CORNERS) as Corner[];

export function onerelNetwork(
  { network, train }: TokenPairSpec,
  encoder: Encoder,
  relations: number,
): Network<PairSample & { window: Window }> {
  const deviation = network.initialDeviation;

  function encode(scope: Scope, sentences: Fed<Sentences>): Projected & { states: Tensor } {
    const states = scope.dropout(encoder.encode(scope.in('encoder', 'encoder'), sentences), network.dropout);
    return { states, ...project(scope, states, network.width ?? 3 * encoder.width, deviation) };
  }

  /**
   * [pairs, corners * relations]. The paper has one softmax over the corners, which its code keeps apart with a marker
   * after every word. Without markers the corners of a one-token entity coincide, so each has a sigmoid of its own.
   */
  function logitsOf(scope: Scope, projected: Projected, pairs: Fed<TokenPairs>, corners: Corner[]): Tensor {
    const vectors = relu(scope.dropout(pairSums(projected, pairs), network.dropout / 2));
    const logits = corners.map((corner) =>
      dense(scope.in(`corner.${corner}`), vectors, relations, { deviation }),
    );
    return tf.add(tf.concat(logits, 1), network.relationBias);
  }

  const training = part({
    name: 'model',
    feed(batch: (PairSample & { window: Window })[], room) {
      const { rows, sentences } = sampledSentences(encoder, batch, room);
      return {
        sentences,
        targets: pairTargets(rows, batch, cornerNames.length * relations, train.relationWeight),
      };
    },
    forward(scope, { sentences, targets: { pairs, labels, weights } }) {
      const encoded = encode(scope, sentences);
      const corners = sigmoidCrossEntropy(logitsOf(scope, encoded, pairs, cornerNames), labels, weights);
      return { losses: { corners }, states: encoded.states };
    },
  });

  return {
    sample(labelled, random) {
      const marks = labelled.links.flatMap(({ subject, relation, object }) =>
        Object.values(CORNERS).map(([ofSubject, ofObject], corner) => ({
          positions: [subject[ofSubject], object[ofObject]] as Positions,
          column: corner * relations + relation,
        })),
      );
      const pairs = drawPairs(
        labelled,
        marks.map(({ positions }) => positions),
        train.otherPairs,
        random,
      );
      return { window: labelled.window, pairs, marks };
    },
    parts: [training],
    predictor: (compile) => onerelPredictor({ encoder, relations, encode, logitsOf }, compile),
  };
}
