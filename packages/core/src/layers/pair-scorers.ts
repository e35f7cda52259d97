// Scores every relation for each (subject, object) pair.
import type { NetworkSpec } from '@birte/ablations';
import { type Fed, gather, matMul, type Scope, type Tensor, tf } from '@birte/tensor';
import { dense } from './dense';
import type { Pairs } from './pairs';
import { type Spans, spanVectors } from './spans';

/** The factors that the low-rank scorer's relations share. */
const RANK = 512;

export interface ScorerOptions extends NetworkSpec {
  relations: number;
  /** With few subjects in a batch, the biaffine is bound by reading its weights, and bf16 only adds a pass. */
  fewSubjects: boolean;
}

/** From the vectors of the distinct subjects and objects to [pairs, relations]. */
type Scorer = (
  scope: Scope,
  subjects: Tensor,
  objects: Tensor,
  pairs: Fed<Pairs>,
  options: ScorerOptions,
) => Tensor;

/** Eq. 6: [subject; 1]' W_r [object; 1] for every relation r. */
const biaffine: Scorer = (scope, subjects, objects, pairs, options) => {
  const withOne = (vectors: Tensor): Tensor => tf.concat([vectors, tf.fill([vectors.shape[0], 1], 1)], 1);
  const width = subjects.shape[1]! + 1;
  const matrices = scope.weight('biaffine', [width, options.relations * width], {
    deviation: options.initialDeviation ?? 0.5 / width,
  });
  const projected = matMul(withOne(subjects), matrices, { fp32: options.fewSubjects });
  const perRelation = tf.reshape(projected, [-1, options.relations, width]); // [subjects, relations, width]
  const partners = gather(withOne(objects), pairs.partners); // [subjects, partners, width]
  const logits = matMul(partners, perRelation, { transposeB: true, fp32: options.fewSubjects });
  return gather(tf.reshape(logits, [-1, options.relations]), pairs.cell);
};

const linear: Scorer = (scope, subjects, objects, pairs, options) => {
  const both = tf.concat([gather(subjects, pairs.subject), gather(objects, pairs.object)], 1);
  return dense(scope.in('linear'), both, options.relations, { deviation: options.initialDeviation });
};

/** Eq. 6 with W_r = U' diag(w_r) V. A rare relation then has RANK weights to learn, and not a whole matrix. */
const lowRank: Scorer = (scope, subjects, objects, pairs, options) => {
  const layer = (name: string, x: Tensor, width: number): Tensor =>
    dense(scope.in('lowRank').in(name), x, width, { deviation: options.initialDeviation });
  // Factors start around 1, so that each entity counts alone from the first step.
  const factors = (role: 'subject' | 'object', vectors: Tensor): Tensor =>
    gather(tf.add(layer(role, vectors, RANK), 1), pairs[role]);
  const product = tf.mul(factors('subject', subjects), factors('object', objects));
  // The scale brings a new model's products down to about the size of its inputs.
  return layer('relations', scope.dropout(tf.mul(product, 0.35), options.dropout), options.relations);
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
  const score = { biaffine, linear, lowRank }[options.scorer];
  const logits = tf.add(
    score(scope, vectorsOf(pairs.subjects), vectorsOf(pairs.objects), pairs, options),
    options.relationBias,
  );
  if (!pairs.between) return logits;
  const stretches = spanVectors(tokens, pairs.between.spans, 'max');
  const fromContext = dense(scope.in('context'), stretches, options.relations, {
    deviation: options.initialDeviation,
  });
  return tf.add(logits, gather(fromContext, pairs.between.ofPair));
}
