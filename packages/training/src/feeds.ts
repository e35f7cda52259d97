// What each step of a run is fed.
import type { LabelledWindow, Model, Part } from '@birte/core';
import { type PackedFeed, packFeed } from '@birte/graph';
import { batchesOf } from './batches.ts';
import { needsOf, planBuckets, roomIn, type Sizes } from './buckets.ts';
import { sampler } from './sampler.ts';

/** Buckets are planned from this many batches, or from this many epochs if those have fewer. */
const PLANNING = { batches: 1000, epochs: 20 };

/** What a step's graph and its feeds must agree on. Plain data. */
export interface FeedPlan {
  /** The only token ids that training sees, where the others' rows can be left out of the embedding table. */
  tokens?: number[];
  /** With XLA: each part's. */
  buckets?: Sizes[][];
}

export interface StepFeeds {
  /** One for each part. */
  feeds: PackedFeed[];
  sentences: number;
  tokens: number;
}

/** The samples of each step, from the first of an epoch on and without end. */
async function* samplesFrom(
  model: Model,
  windows: LabelledWindow[],
  firstEpoch: number,
): AsyncGenerator<{ batch: LabelledWindow[]; samples: unknown[] }, never> {
  const sample = await sampler(windows, model);
  for (let epoch = firstEpoch; ; epoch++) {
    const batches = batchesOf(windows, model.spec, epoch);
    for (const [index, batch] of batches.entries())
      yield { batch, samples: sample(batch, (epoch - 1) * batches.length + index + 1) };
  }
}

async function bucketsOf(model: Model, windows: LabelledWindow[]): Promise<Sizes[][]> {
  const count = Math.min(
    PLANNING.batches,
    PLANNING.epochs * Math.ceil(windows.length / model.spec.train.batchSize),
  );
  // With one seed for all, the runs of a sweep have the same buckets, and share their compiled programs.
  const steps = samplesFrom({ ...model, spec: { ...model.spec, seed: 0 } }, windows, 1);
  const needs: Sizes[][] = model.parts.map(() => []);
  for (let step = 0; step < count; step++) {
    const { samples } = (await steps.next()).value;
    model.parts.forEach((part, index) => needs[index].push(needsOf((room) => part.feed(samples, room))));
  }
  return needs.map(planBuckets);
}

export async function planFeeds(model: Model, windows: LabelledWindow[], xla: boolean): Promise<FeedPlan> {
  const { encoder, train } = model.spec;
  // Word dropout brings ids of its own, and decay changes a row that has no gradient. A filler row has the id 0.
  const isExact = encoder.wordDropout === 0 && train.weightDecay === 0;
  const seen = new Set([0]);
  for (const { window } of windows) for (const id of window.ids) seen.add(id);
  return {
    tokens: isExact ? [...seen].sort((a, b) => a - b) : undefined,
    buckets: xla ? await bucketsOf(model, windows) : undefined,
  };
}

/** Gives a function from a batch's samples to each part's feed. */
export function feeder(
  { parts }: Model,
  { tokens, buckets }: FeedPlan,
): (samples: unknown[]) => PackedFeed[] {
  const places = tokens && new Map(tokens.map((id, place) => [id, place]));
  const feedOf = (part: Part, samples: unknown[], own?: Sizes[]): PackedFeed => {
    const feed = part.feed(
      samples,
      own &&
        roomIn(
          own,
          needsOf((room) => part.feed(samples, room)),
        ),
    );
    const { ids } = feed.sentences;
    if (places) Object.assign(ids, { values: Array.from(ids.values, (id) => places.get(id) ?? -1) });
    return packFeed(feed);
  };
  return (samples) => parts.map((part, index) => feedOf(part, samples, buckets?.[index]));
}

export type FeedStream = AsyncGenerator<StepFeeds, never>;

/** Each step's feeds, from the first of an epoch on and without end. */
export async function* feedsFrom(
  model: Model,
  windows: LabelledWindow[],
  plan: FeedPlan,
  firstEpoch: number,
): FeedStream {
  const feedsOf = feeder(model, plan);
  const steps = samplesFrom(model, windows, firstEpoch);
  for (;;) {
    const { batch, samples } = (await steps.next()).value;
    const tokens = batch.reduce((sum, { window }) => sum + window.ids.length, 0);
    yield { feeds: feedsOf(samples), sentences: batch.length, tokens };
  }
}
