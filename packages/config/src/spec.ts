// The settings that all models share, with their defaults, which are the paper's BiRTE. A model's folder in
// core has the settings that only it reads. Profiles and variants hold only the differences.
import { z } from 'zod';

export const profileNames = ['quick', 'short', 'best', 'paper', 'released'] as const;
export type ProfileName = (typeof profileNames)[number];

const count = z.int().positive();
const fraction = z.number().min(0).lt(1);

const encoderSchema = z.strictObject({
  /** The encoder's family. */
  kind: z.string().default('bert'),
  /** A Hugging Face name or a folder. With null, the vocabulary is the training split's words. */
  name: z.string().min(1).nullable().default('google-bert/bert-base-cased'),
  /** With false, a BERT takes only its shape and vocabulary from `name`. */
  pretrained: z.boolean().default(true),
  /** Uses no more than this many of a checkpoint's layers, from the lowest up; null for all. */
  keptLayers: count.nullable().default(null),
  /** Depth and output width, where no checkpoint fixes them. A BiLSTM has half the width a direction. */
  layers: count.max(48).default(2),
  width: count.max(8192).multipleOf(2).default(600),
  /** The width of a BiLSTM's word vectors. */
  embedding: count.max(4096).default(300),
  /** A GloVe text or zip file, or the name of one in `stanfordnlp/glove`. */
  glove: z.string().min(1).nullable().default(null),
  /** Filters of a character CNN whose output joins each word vector; 0 for none. */
  characterFilters: z.int().min(0).max(1024).default(0),
  dropout: fraction.default(0.1),
  /** How often training hides as unknown a word that occurs once. For n times, divide by the root of n. */
  wordDropout: fraction.default(0),
  /** The window, special tokens included. Longer texts are read in several windows. */
  maxTokens: count.min(8).max(4096).default(100),
});

const networkSchema = z.strictObject({
  /** The first stages: subjects first, objects first, or all entities at once. */
  routes: z
    .array(z.enum(['s2o', 'o2s', 'entities']))
    .min(1)
    .default(['s2o', 'o2s']),
  /** The width of BiRTE's projections, ETL-Span's taggers or a token pair's vector; null for the encoder's, and in OneRel three times that. */
  width: count.max(8192).multipleOf(2).nullable().default(null),
  /** An entity's vector: the max over its span, or the mean of its first and last token. */
  pooling: z.enum(['max', 'ends']).default('max'),
  dropout: fraction.default(0.1),
  /** The deviation of new weights; null scales it to each layer's width. */
  initialDeviation: z.number().positive().nullable().default(0.02),
  /** Where the output biases start. Below zero, an untrained model expects few entities and relations. */
  taggerBias: z.number().default(0),
  relationBias: z.number().default(0),
  threshold: z.number().gt(0).lt(1).default(0.5),
  /** Pairs each start with its nearest end, or also returns entities that lie inside others. */
  decoder: z.enum(['nearest', 'nested']).default('nearest'),
});

const trainSchema = z.strictObject({
  /** The folder of a trained model to go on from. */
  from: z.string().min(1).nullable().default(null),
  /** The share of the training split that is used, for a learning curve. With one seed, a smaller share is part of a larger. */
  share: z.number().gt(0).max(1).default(1),
  epochs: count.max(100_000).default(100),
  /** A small dataset gets more epochs, until the run has this many steps. Asking for `epochs` turns that off. */
  minSteps: count.nullable().default(null),
  /** Ends the run after this many steps, for trying a set-up. */
  maxSteps: count.nullable().default(null),
  /** Ends the run after this many epochs with no better dev F1, counted once F1 has left zero. */
  patience: count.nullable().default(null),
  batchSize: count.max(4096).default(6),
  /** `length` batches sentences of like length together, which wastes less on padding. */
  batching: z.enum(['random', 'length']).default('random'),
  /** A sentence whose rarest relation has n triples is drawn in proportion to n^-rareBoost. 0 draws each once an epoch. */
  rareBoost: z.number().min(0).max(1).default(0),
  /** Each step samples one entity and pair from each sentence, or takes all of them. */
  supervision: z.enum(['one', 'all']).default('one'),
  /** A triple is labelled at its own mentions, or also wherever else the window names its entities. */
  mentions: z.enum(['own', 'all']).default('own'),
  /**
   * Trains and scores the model as `extract` will run it: dev and test are read sentence by sentence, and texts
   * with no sentence end between them are also trained on joined. Without it, a text is read whole, as in the papers.
   */
  paragraphs: z.boolean().default(false),
  negatives: z.boolean().default(true),
  /** The negatives include two entities run together, and an entity with a word or two more or fewer. */
  nearMisses: z.boolean().default(false),
  /** Tagger losses are averaged in each sentence, or over the batch's real tokens. */
  lossAverage: z.enum(['sentence', 'token']).default('sentence'),
  /** The weight of the loss that names relations. */
  relationWeight: z.number().positive().default(1),
  /** The base rate of Eq. 9. */
  learningRate: z.number().positive().default(1.5e-4),
  /** f(k) in Eq. 9. `one` gives every module the shared modules' rate. */
  rateRule: z.enum(['identity', 'uniform', 'truncated', 'one']).default('identity'),
  /** k and delta in Eq. 9. */
  sharedBy: count.default(5),
  delta: z.number().min(0).max(1).default(0),
  /** The modules that count as shared. */
  shared: z.enum(['encoderAndProjections', 'encoder']).default('encoderAndProjections'),
  /** After the warm-up the rate falls to zero, stays, or falls along a cosine and starts again every two epochs. */
  schedule: z.enum(['linear', 'constant', 'cosineRestarts']).default('linear'),
  /** The share of steps over which the rate rises from zero. */
  warmup: fraction.default(0),
  beta1: fraction.default(0.9),
  beta2: fraction.default(0.999),
  epsilon: z.number().positive().default(1e-7),
  weightDecay: z.number().min(0).default(0),
  clipNorm: z.number().positive().nullable().default(1),
  /** After training, sets the thresholds that give the best F1 on dev. */
  tuneThresholds: z.boolean().default(false),
  /** Of matrix products. `auto` is bf16 where the hardware has it. */
  precision: z.enum(['auto', 'bf16', 'fp32']).default('auto'),
  /** Compiles the step with XLA. `auto` does so for a transformer on a GPU. It is no part of a run's id. */
  xla: z.literal(['auto', true, false]).default('auto'),
});

export const sharedSchema = z.strictObject({
  model: z.string(),
  variant: z.string(),
  profile: z.enum(profileNames),
  /** The dataset's name. Its content is pinned by the plan's checksum. */
  dataset: z.string(),
  seed: z.int().min(0),
  encoder: encoderSchema.prefault({}),
  network: networkSchema.prefault({}),
  train: trainSchema.prefault({}),
});

export type RunSpec = z.output<typeof sharedSchema>;
export type EncoderSpec = RunSpec['encoder'];
export type NetworkSpec = RunSpec['network'];
export type TrainSpec = RunSpec['train'];

export const sections = ['encoder', 'network', 'train'] as const;

/** Some settings, as a profile, a variant or the user gives them. */
export type Settings<Spec extends RunSpec = RunSpec> = {
  [Section in (typeof sections)[number]]?: Partial<Spec[Section]>;
};

/** A condition that makes a spec unusable, and what to tell the user if it holds. */
export type Fault = [holds: boolean, message: string];
