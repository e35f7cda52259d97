// Scores every relation for each (subject, object) pair.
import type { NetworkSpec } from '@birte/ablations';
import type { TokenRange } from '@birte/datasets';
import { type Fed, type Field, gather, ints, matMul, type Scope, Size, type Tensor, tf } from '@birte/tensor';
import { intList, longest, roomFor, type Rows } from '../rows';
import { dense } from './dense';
import { type Mention, type Spans, spansOf, spanVectors } from './spans';

export interface Pair {
  sentence: number;
  subject: TokenRange;
  object: TokenRange;
}

/** Pairs grouped by subject, since nearly all the work is for the subject and can be done once. */
export interface Pairs {
  subjects: Spans;
  objects: Spans;
  /** [subjects, most partners]: the objects that each subject is paired with. */
  partners: Field;
  /** For each pair: its subject, its object, and its cell in `partners`. */
  subject: Field;
  object: Field;
  cell: Field;
}

/** The distinct mentions, and the place of each given one among them. */
function distinct(mentions: Mention[]): { list: Mention[]; places: number[] } {
  const seen = new Map<string, number>();
  const list: Mention[] = [];
  const places = mentions.map((mention) => {
    const key = `${mention.sentence} ${mention.range}`;
    if (!seen.has(key)) seen.set(key, list.push(mention) - 1);
    return seen.get(key)!;
  });
  return { list, places };
}

export function pairsOf(rows: Rows, pairs: Pair[]): { size: Size; pairs: Pairs } {
  const [subject, object] = (['subject', 'object'] as const).map((role) =>
    distinct(pairs.map((pair) => ({ sentence: pair.sentence, range: pair[role] }))),
  );
  const [subjects, objects] = [spansOf(rows, subject.list), spansOf(rows, object.list)];
  const counts = subject.list.map(() => 0);
  const columns = subject.places.map((place) => counts[place]++);
  const most = new Size(longest(counts));
  const cells = columns.map((column, pair) => subject.places[pair] * most.value + column);
  const partners = new Int32Array(subjects.count.value * most.value);
  cells.forEach((cell, pair) => (partners[cell] = object.places[pair]));
  const size = roomFor(pairs.length);
  return {
    size,
    pairs: {
      subjects,
      objects,
      partners: ints(partners, subjects.count, most),
      subject: intList(subject.places, size),
      object: intList(object.places, size),
      cell: intList(cells, size),
    },
  };
}

export interface ScorerOptions extends Pick<
  NetworkSpec,
  'scorer' | 'pooling' | 'initialDeviation' | 'relationBias'
> {
  relations: number;
  /** With few subjects in a batch, the biaffine is bound by reading its weights, and bf16 only adds a pass. */
  fewSubjects: boolean;
}

/** Eq. 6: [subject; 1]' W_r [object; 1] for every relation r. */
function biaffine(
  scope: Scope,
  subjects: Tensor,
  objects: Tensor,
  pairs: Fed<Pairs>,
  options: ScorerOptions,
): Tensor {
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
}

function linear(
  scope: Scope,
  subjects: Tensor,
  objects: Tensor,
  pairs: Fed<Pairs>,
  options: ScorerOptions,
): Tensor {
  const both = tf.concat([gather(subjects, pairs.subject), gather(objects, pairs.object)], 1);
  return dense(scope.in('linear'), both, options.relations, { deviation: options.initialDeviation });
}

/** [rows, width] to [pairs, relations]. Either scorer learns a bias of its own, on top of the fixed one. */
export function relationLogits(
  scope: Scope,
  tokens: Tensor,
  pairs: Fed<Pairs>,
  options: ScorerOptions,
): Tensor {
  const [subjects, objects] = [pairs.subjects, pairs.objects].map((spans) =>
    spanVectors(tokens, spans, options.pooling),
  );
  return tf.add(
    { biaffine, linear }[options.scorer](scope, subjects, objects, pairs, options),
    options.relationBias,
  );
}
