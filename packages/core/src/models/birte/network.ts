// BiRTE (Ren et al. 2022), Eq. 1-6. Its losses are in losses.ts, and its decoding in decoding.ts.
import { type Fed, gather, type Scope, type Tensor, tf } from '@birte/graph';
import type { Encoder, Sentences } from '../../encoders/encoder.ts';
import { dense } from '../../layers/dense.ts';
import { type ConditionedTokens, spanVectors } from '../../layers/spans.ts';
import { binaryScheme, bioScheme, type Scheme } from '../../layers/tagging.ts';
import { roles } from '../../sampling.ts';
import { isDirection } from '../cascade.ts';
import type { Direction, Route } from '../network.ts';
import { relationLogits } from './pair-scorers.ts';
import type { Pairs } from './pairs.ts';
import type { BirteSpec } from './settings.ts';

export type Task = `${Route}.ground` | `${Direction}.partner` | 'relation';
export type Role = 'subject' | 'object' | 'entity' | 'relation';

/** What one encoder gives its tasks. Each is computed if and when it is asked for. */
export interface Features {
  /** The encoder's own: [rows, its width]. */
  states: Tensor;
  /** [rows, width] */
  of(role: Role): Tensor;
  /** The released code adds this to every tagger's input: [sentences, width]. */
  pooled?: () => Tensor;
}

export interface PartnerInputs {
  /** The features in the ground entity's role, and in its partner's. */
  own: Tensor;
  other: Tensor;
  pooled?: Tensor;
}

export interface Birte {
  spec: BirteSpec;
  encoder: Encoder;
  relations: number;
  scheme: Scheme;
  /** Tasks by the name of the encoder that they share. */
  groups: Map<string, Task[]>;
  features(scope: Scope, group: string, sentences: Fed<Sentences>): Features;
  groundLogits(scope: Scope, route: Route, features: Features, sentences: Fed<Sentences>): Tensor;
  partnerInputs(direction: Direction, features: Features): PartnerInputs;
  partnerLogits(
    scope: Scope,
    direction: Direction,
    inputs: PartnerInputs,
    conditioned: Fed<ConditionedTokens>,
  ): Tensor;
  relationLogits(scope: Scope, tokens: Tensor, pairs: Fed<Pairs>, fewSubjects: boolean): Tensor;
}

function memoised<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => known.getOrInsertComputed(key, compute);
}

/** Sharing is a partition of the tasks. */
function groupTasks({ routes, sharing }: BirteSpec['network']): Map<string, Task[]> {
  const taggers = routes.flatMap((route): Task[] =>
    isDirection(route) ? [`${route}.ground`, `${route}.partner`] : [`${route}.ground`],
  );
  const tasks: Task[] = [...taggers, 'relation'];
  if (sharing === 'all') return new Map([['', tasks]]);
  if (sharing === 'byStage')
    return new Map([
      ['taggers.', taggers],
      ['relation.', ['relation']],
    ]);
  return new Map(tasks.map((task) => [`${task}.`, [task]]));
}

export function birteNetwork(spec: BirteSpec, encoder: Encoder, relations: number): Birte {
  const { network } = spec;
  const deviation = network.initialDeviation;
  const scheme = network.tagging === 'bio' ? bioScheme : binaryScheme();
  const tag = (scope: Scope, x: Tensor): Tensor =>
    scheme.withBias(dense(scope, x, scheme.width, { deviation }), network.taggerBias);
  const plusPooled = (x: Tensor, pooled: Tensor | undefined, sentence: Tensor): Tensor =>
    pooled ? tf.add(x, gather(pooled, sentence)) : x;

  return {
    spec,
    encoder,
    relations,
    scheme,
    groups: groupTasks(network),

    features(scope, group, sentences) {
      const states = encoder.encode(scope.in(`${group}encoder`, 'encoder'), sentences);
      // Eq. 1: features of their own for subjects, objects and relations.
      const projected = memoised((role: Role) =>
        scope.dropout(
          dense(
            scope.in(`${group}projection.${role}`, 'projection'),
            states,
            network.width ?? encoder.width,
            {
              deviation,
            },
          ),
          network.dropout,
        ),
      );
      // Eq. 2: subjects and objects each get the other's [CLS] vector.
      const clsOf = (x: Tensor): Tensor => gather(gather(x, sentences.cls), sentences.sentence);
      const of: Features['of'] = memoised((role: Role) => {
        if (role === 'subject') return tf.add(projected(role), clsOf(projected('object')));
        if (role === 'object')
          return tf.add(
            projected(role),
            clsOf((network.exchange === 'sequential' ? of : projected)('subject')),
          );
        return projected(role);
      });
      const pooled = memoised<void, Tensor>(() =>
        encoder.pool(scope.in(`${group}encoder`, 'encoder'), gather(states, sentences.cls)),
      );
      return { states, of, pooled: network.pooler ? pooled : undefined };
    },

    /** Eq. 3: [rows, tags]. */
    groundLogits(scope, route, features, { sentence }) {
      const tokens = features.of(isDirection(route) ? roles[route].ground : 'entity');
      return tag(scope.in(`${route}.ground`), plusPooled(tokens, features.pooled?.(), sentence));
    },

    partnerInputs: (direction, { of, pooled }) => ({
      own: of(roles[direction].ground),
      other: of(roles[direction].partner),
      pooled: pooled?.(),
    }),

    /** Eq. 4: scores each token as the partner of one ground entity. [conditioned tokens, tags]. */
    partnerLogits(scope, direction, { own, other, pooled }, conditioned) {
      const grounds = spanVectors(own, conditioned.grounds, network.pooling);
      const product = tf.mul(gather(other, conditioned.token), gather(grounds, conditioned.ground));
      return tag(scope.in(`${direction}.partner`), plusPooled(product, pooled, conditioned.sentence));
    },

    /** Eq. 6: [pairs, relations]. */
    relationLogits: (scope, tokens, pairs, fewSubjects) =>
      relationLogits(scope, tokens, pairs, { ...network, relations, fewSubjects }),
  };
}
