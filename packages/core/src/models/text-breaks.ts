// Finds where one text ends and the next begins with no full stop between them, as after a headline or a dateline.
import type { RunSpec } from '@birte/config';
import { type Field, type Scope, type Tensor, tf } from '@birte/graph';
import { dense } from '../layers/dense.ts';
import { binaryScheme, decodeRows, type Gold, type Targets, targetsOf } from '../layers/tagging.ts';
import type { Head } from './heads.ts';

/** Breaks are far rarer than entities. */
const WEIGHT = 4;

/** A break is tagged as the span of the two tokens around it. */
export function breakHead({ network, train }: RunSpec): Head<Gold, Targets> {
  const scheme = binaryScheme();
  const logitsOf = (scope: Scope, states: Tensor): Tensor =>
    scheme.withBias(
      dense(scope.in('break.tagger'), states, scheme.width, { deviation: network.initialDeviation }),
      network.relationBias,
    );
  return {
    sample: ({ joinedAt }) => ({
      spans: joinedAt ? [{ range: [joinedAt - 1, joinedAt], label: 0 }] : [],
      isPartial: false,
    }),
    feed: (batch, rows) => targetsOf(scheme, rows, batch, train.lossAverage),
    losses: (scope, states, targets) => ({
      break: tf.mul(scheme.loss(logitsOf(scope, states), targets), WEIGHT),
    }),
    predictor(compile) {
      const tag = compile<{ states: Field }>('break', (scope, { states }) => ({
        logits: logitsOf(scope, states),
      }));
      return async (predictions, { states, rows }) => {
        const found = decodeRows(scheme, rows, (await tag({ states })).logits, {
          threshold: 0.5,
          decoder: 'nearest',
        });
        found.forEach(
          (spans, index) =>
            (predictions[index].breaks = spans.flatMap(({ range: [last, next] }) =>
              next === last + 1 ? next : [],
            )),
        );
      };
    },
  };
}
