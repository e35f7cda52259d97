// Scores every relation for each (subject, object) pair.
import { type Fed, fill, gather, matMul, type Scope, type Tensor, tf } from '@birte/graph';
import { dense } from '../../layers/dense.ts';
import { type Spans, spanVectors } from '../../layers/spans.ts';
import type { Pairs } from './pairs.ts';
import type { BirteNetworkSpec } from './settings.ts';

/** The factors that the low-rank scorer's relations share. */
const RANK = 512;

export interface ScorerOptions extends BirteNetworkSpec {
  relations: number;
  /** With few subjects in a batch, the biaffine is bound by reading its weights, and bf16 only adds a pass. */
  fewSubjects: boolean;
}

interface Vectors {
  /** A row for each distinct subject, and for each distinct object. */
  subjects: Tensor;
  objects: Tensor;
  /** With `network.context`, a row for each pair. */
  contexts?: Tensor;
}

/** Gives [pairs, relations]. */
type Scorer = (scope: Scope, vectors: Vectors, pairs: Fed<Pairs>, options: ScorerOptions) => Tensor;

/** Eq. 6: [subject; 1]' W_r [object; 1] for every relation r. */
const biaffine: Scorer = (scope, { subjects, objects }, pairs, options) => {
  const withOne = (vectors: Tensor): Tensor => tf.concat([vectors, fill([vectors.shape[0], 1], 1)], 1);
  const width = subjects.shape[1]! + 1;
  const projected = scope.times(
    withOne(subjects),
    'biaffine',
    options.relations * width,
    { deviation: options.initialDeviation ?? 0.5 / width },
    { fp32: options.fewSubjects },
  );
  const perRelation = tf.reshape(projected, [-1, options.relations, width]); // [subjects, relations, width]
  const partners = gather(withOne(objects), pairs.partners); // [subjects, partners, width]
  const logits = matMul(partners, perRelation, { transposeB: true, fp32: options.fewSubjects });
  return gather(tf.reshape(logits, [-1, options.relations]), pairs.cell);
};

const linear: Scorer = (scope, { subjects, objects, contexts }, pairs, options) => {
  const inputs = [
    gather(subjects, pairs.subject),
    gather(objects, pairs.object),
    ...(contexts ? [contexts] : []),
  ];
  return dense(scope.in('linear'), tf.concat(inputs, 1), options.relations, {
    deviation: options.initialDeviation,
  });
};

/** Eq. 6 with W_r = U' diag(w_r) V. A rare relation then has RANK weights to learn, and not a whole matrix. */
const lowRank: Scorer = (scope, { subjects, objects, contexts }, pairs, options) => {
  const layer = (name: string, x: Tensor, width: number): Tensor =>
    dense(scope.in('lowRank').in(name), x, width, { deviation: options.initialDeviation });
  // Factors start around 1, so that each entity counts alone from the first step.
  const factors = (role: 'subject' | 'object', vectors: Tensor): Tensor =>
    gather(tf.add(layer(role, vectors, RANK), 1), pairs[role]);
  // The two scales keep a new model's sum about as large as its inputs.
  const product = tf.mul(tf.mul(factors('subject', subjects), factors('object', objects)), 0.35);
  const sum = contexts ? tf.add(product, tf.mul(layer('context', contexts, RANK), 0.5)) : product;
  return layer('relations', scope.dropout(sum, options.dropout), options.relations);
};

/** [rows, width] to [pairs, relations]. Each scorer learns a bias of its own, on top of the fixed one. */
export function relationLogits(
  scope: Scope,
  tokens: Tensor,
  pairs: Fed<Pairs>,
  options: ScorerOptions,
): Tensor {
  const vectorsOf = (spans: Fed<Spans>): Tensor => {
    const pooled = spanVectors(tokens, spans, options.pooling);
    return options.spanEnds
      ? tf.concat([pooled, gather(tokens, spans.first), gather(tokens, spans.last)], 1)
      : pooled;
  };
  const { between } = pairs;
  const vectors = {
    subjects: vectorsOf(pairs.subjects),
    objects: vectorsOf(pairs.objects),
    contexts: between && gather(spanVectors(tokens, between.spans, 'max'), between.ofPair),
  };
  const score = { biaffine, linear, lowRank }[options.scorer];
  return tf.add(score(scope, vectors, pairs, options), options.relationBias);
}
