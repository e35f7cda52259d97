import {
  compileWithXla,
  completion,
  type Computation,
  floats,
  foldTransposes,
  type Graph,
  ints,
  lowerPrecision,
  packedInputsOf,
  type PackedFeed,
  packFeed,
  packInputs,
  recordGraph,
  type Tensor,
  tf,
  type Weight,
  weightsOf,
} from '@birte/graph';
import { biasCorrections, massesOf, momentsOf } from './adam.ts';
import { suitProcessor } from './device.ts';
import { type Layout, layoutOf, piecesOf } from './layouts.ts';
import { type Precision, runtime } from './runtime.ts';
import { Session } from './session.ts';
import { logOf, stepBody, type StepFeed, type StepOptions } from './step-body.ts';
import { takeValues, tensorOf, type WeightSource, weightTensor } from './tensors.ts';
import { loadEntry, readEntry } from './variables.ts';

export interface TrainingOptions extends StepOptions {
  precision: Precision;
  /** XLA compiles the step anew for each set of sizes. */
  xla?: boolean;
  /** The only token ids that the batches have. They are then fed each id's place in this list. */
  tokens?: number[];
}

export interface StepSettings {
  /** From 1. */
  step: number;
  rates: number[];
  /** With the step, decides the dropout. */
  seed: number;
}

export interface StepResult {
  losses: Record<string, number>;
  gradientNorm: number;
}

export interface StateTensor {
  shape: number[];
  /** Makes a new tensor, which the caller disposes. */
  read(): Tensor;
  /** In parts, so that a large one is never in memory twice. */
  values(): Iterable<Float32Array>;
}

export type State = Map<string, StateTensor>;

/** One tensor of a checkpoint, and the variables that hold it. */
interface Stored {
  whole: Weight;
  pieces: Weight[];
  layout?: Layout;
  start?: Tensor;
}

function wholeOf(stored: Stored, pieces: Tensor[]): Tensor {
  const { layout, start } = stored;
  const whole = tf.tidy(() => layout?.join(pieces, start) ?? tf.clone(pieces[0]));
  // It has the same rows that training leaves alone, so the two can share their memory.
  if (start) stored.start = tf.keep(tf.clone(whole));
  start?.dispose();
  return whole;
}

const ROWS_AT_ONCE = 32;

function* valuesOf(stored: Stored, pieces: Tensor[]): Generator<Float32Array> {
  const { layout, whole } = stored;
  if (!layout?.isFactored) return yield takeValues(wholeOf(stored, pieces));
  for (let row = 0; row < whole.shape[0]; row += ROWS_AT_ONCE) {
    const count = Math.min(ROWS_AT_ONCE, whole.shape[0] - row);
    yield takeValues(tf.tidy(() => layout.join(pieces.map((piece) => tf.slice(piece, row, count)))));
  }
}

/** A whole training step as one graph. Weights, optimiser state and the latest losses stay on the device. */
export class TrainingStep<Feed> {
  readonly #options: TrainingOptions;
  readonly #session: Session<'run' | 'load' | 'log' | 'weights' | 'optimiser'>;
  readonly #stored: Record<'weights' | 'optimiser', Stored[]>;
  #lossNames: string[] = [];

  /** `computation` returns the named losses, whose sum is minimised. */
  constructor(
    computation: Computation<Feed>,
    example: Feed,
    rateCount: number,
    source: WeightSource,
    options: TrainingOptions,
  ) {
    this.#options = options;
    const processor =
      options.xla || runtime.device === 'gpu' ? undefined : runtime.avx2Only ? 'avx2' : 'other';
    const layouts = new Map(
      weightsOf(computation, example).map((weight) => [weight, layoutOf(weight, { ...options, processor })]),
    );
    const feed: StepFeed<Feed> = [
      example,
      this.#settingsFeed({ step: 1, seed: 0, rates: Array(rateCount).fill(0) }),
    ];
    const graph = recordGraph(
      stepBody(computation, layouts, options, (names) => (this.#lossNames = names)),
      feed,
    );
    packInputs(graph, feed);
    foldTransposes(graph.nodes);
    if (!options.xla) suitProcessor(graph.nodes);
    if (options.precision === 'bf16') lowerPrecision(graph.nodes, false);

    const weights = [...layouts].map(([whole, layout]) => ({
      whole,
      layout,
      pieces: piecesOf(whole, layout),
    }));
    const moments = weights.flatMap(({ whole, layout }) =>
      momentsOf(whole).map((moment) => ({ whole: moment, layout, pieces: piecesOf(moment, layout) })),
    );
    const masses = massesOf(options.name).map((whole) => ({ whole, pieces: [whole] }));
    const optimiser = [...moments, ...masses];
    this.#stored = { weights, optimiser };
    const log = logOf(this.#lossNames.length);

    const named = new Map(graph.variables.map((variable) => [variable.weight.name, variable]));
    const variablesOf = (stored: Pick<Stored, 'pieces'>[]): Graph['variables'] =>
      stored.flatMap(({ pieces }) => pieces.map(({ name }) => named.get(name)!));
    this.#session = new Session({
      run: {
        feeds: graph.inputs,
        fetches: [completion(options.xla ? [compileWithXla(graph.effects)] : graph.effects)],
      },
      load: loadEntry(variablesOf([...weights, ...optimiser, { pieces: [log] }])),
      log: readEntry([named.get(log.name)!]),
      weights: readEntry(variablesOf(weights)),
      optimiser: readEntry(variablesOf(optimiser)),
    });
    tf.tidy(() => void this.#session.run('load', [...this.#firstValues(source), tf.zeros(log.shape)]));
  }

  #firstValues(source: WeightSource): Tensor[] {
    const { weights, optimiser } = this.#stored;
    return [...weights, ...optimiser].flatMap((stored, index) =>
      tf.tidy(() => {
        const whole = weightTensor(source, stored.whole);
        if (stored.layout?.needsStart && index < weights.length) stored.start = tf.keep(whole);
        return stored.layout?.split(whole) ?? [whole];
      }),
    );
  }

  #settingsFeed({ step, rates, seed }: StepSettings): StepFeed<Feed>[1] {
    const corrections = floats(biasCorrections(this.#options.adam, step), 2);
    return { seed: ints([seed, step], 2), rates: floats(rates, rates.length), corrections };
  }

  /** All that the graph is fed for a step. */
  inputsOf(batch: PackedFeed, settings: StepSettings): ReturnType<typeof packedInputsOf> {
    return packedInputsOf([batch, packFeed(this.#settingsFeed(settings))]);
  }

  /** On a GPU it returns once the step is queued. */
  run(batch: PackedFeed, settings: StepSettings): void {
    tf.tidy(() => void this.#session.run('run', this.inputsOf(batch, settings).map(tensorOf)));
  }

  /** Waits for the latest steps, of which there may be `LOGGED_STEPS`. */
  results(count: number): StepResult[] {
    const rows = tf.tidy(() => this.#session.run('log')[0].arraySync() as number[][]);
    return rows.slice(rows.length - count).map(([gradientNorm, ...losses]) => ({
      gradientNorm,
      losses: Object.fromEntries(losses.map((loss, index) => [this.#lossNames[index], loss])),
    }));
  }

  /** Valid until `lent` is disposed, which must be before the next step. */
  state(kind: 'weights' | 'optimiser', lent: DisposableStack): State {
    const tensors = lent.adopt(this.#session.run(kind), tf.dispose);
    let next = 0;
    return new Map(
      this.#stored[kind].map((stored) => {
        const own = tensors.slice(next, (next += stored.pieces.length));
        return [
          stored.whole.name,
          {
            shape: stored.whole.shape,
            read: () => wholeOf(stored, own),
            values: () => valuesOf(stored, own),
          },
        ];
      }),
    );
  }

  [Symbol.dispose](): void {
    for (const { start } of this.#stored.weights) start?.dispose();
    this.#session.dispose();
  }
}
