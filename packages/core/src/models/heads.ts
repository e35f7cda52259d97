// A further task for any model, on the states of its first part's encoder.
import type { Compile, Fed, Field, Scope, Size, Tensor } from '@birte/graph';
import type { Random } from '@birte/platform';
import type { Decoding } from '../layers/tagging.ts';
import { carried, packRows, type Rows } from '../rows.ts';
import { type LabelledWindow, type Network, type Part, part, type WindowPrediction } from './network.ts';

export interface Head<Drawn, Feed> {
  sample(labelled: LabelledWindow, random: Random): Drawn;
  feed(batch: Drawn[], rows: Rows): Feed;
  losses(scope: Scope, states: Tensor, feed: Fed<Feed>): Record<string, Tensor>;
  /** Gives the function that adds what it finds to a batch's predictions. */
  predictor(
    compile: Compile,
  ): (
    predictions: WindowPrediction[],
    batch: { states: Field; rows: Rows },
    decoding: Decoding,
  ) => Promise<void>;
}

interface Samples<Drawn> {
  /** The network's own. */
  inner: unknown;
  head: Drawn;
  length: number;
}

export function withHead<Drawn, Feed>(network: Network, head: Head<Drawn, Feed>): Network<Samples<Drawn>> {
  const innerOf = (batch: Samples<Drawn>[]): unknown[] => batch.map(({ inner }) => inner);
  const [first, ...others] = network.parts;
  const extended = part({
    name: first.name,
    feed(batch: Samples<Drawn>[], room) {
      const inner = first.feed(innerOf(batch), room);
      const rows = {
        ...packRows(batch.map(({ length }) => length)),
        size: inner.sentences.ids.axes[0] as Size,
        ...(room && { room }),
      };
      return {
        sentences: inner.sentences,
        inner,
        head: head.feed(
          batch.map((samples) => samples.head),
          rows,
        ),
      };
    },
    forward(scope, feed) {
      const { losses, states } = first.forward(scope, feed.inner);
      return { losses: { ...losses, ...head.losses(scope, states, feed.head) }, states };
    },
  });
  return {
    sample: (labelled, random, step) => ({
      inner: network.sample(labelled, random, step),
      head: head.sample(labelled, random),
      length: labelled.window.ids.length,
    }),
    parts: [
      extended,
      ...others.map((other): Part<Samples<Drawn>> => ({
        ...other,
        feed: (batch, room) => other.feed(innerOf(batch), room),
      })),
    ],
    predictor(compile) {
      const [predict, add] = [network.predictor(compile), head.predictor(compile)];
      return async (windows, decoding) => {
        const { batch, predictions } = await predict(windows, decoding);
        await add(
          predictions,
          { states: carried(batch.outputs.states, batch.rows.size), rows: batch.rows },
          decoding,
        );
        return { batch, predictions };
      };
    },
  };
}
