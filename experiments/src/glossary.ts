// What the names in the tables mean, in a line each.
import type { ModelRow } from './definition.ts';
import { birte, casrel, etlSpan } from './tables.ts';

export const profileMeanings: Record<string, string> = {
  quick: 'a small BiLSTM trained from scratch, in minutes. It reproduces nothing in the paper.',
  short: "the papers' models on BERT, trained on all entities and pairs at once, so in few epochs.",
  best: 'every change that helped on dev. Its BiRTE is no longer the model of the paper.',
  paper: "the papers' own settings, for reproduction.",
  released: "the settings of the authors' released code, where it differs from the paper.",
};

export const variantMeanings: { variant: string; rows: ModelRow[]; meaning: string }[] = [
  ...Object.entries({
    s2o: 'One direction only: subjects, and then their objects.',
    o2s: 'One direction only: objects, and then their subjects.',
    FinePipeline: 'Each of the five tasks has an encoder of its own.',
    CoarsePipeline: 'One encoder for the taggers, and another for relations.',
    OneLr: 'One learning rate for all modules, in place of share-aware rates.',
    uif: "The divisor of the shared modules' learning rate grows uniformly with the epoch, in place of staying at k.",
    tru: 'As uif, but truncated: the divisor stops growing at k, the number of tasks that share the module.',
    BIO: 'B/I/O tags in place of 1/0 tags on the first and last token.',
    '2step': 'Tags all entities at once, and then classifies every pair.',
    Linear: 'A linear layer names the relations, in place of the biaffine.',
  }).map(([variant, meaning]) => ({ variant, meaning, rows: [birte(variant)] })),
  ...Object.entries({
    BiDir: "Adds BiRTE's second direction, from objects to subjects.",
    SaLr: "Adds BiRTE's share-aware learning rates.",
  }).map(([variant, meaning]) => ({ variant, meaning, rows: [casrel(variant), etlSpan(variant)] })),
];

export const terms: Record<string, string> = {
  Profile: 'A recipe for training: the encoder, its size, the epochs and the learning rates.',
  Variant: 'A model with one thing changed, to see what that thing is worth.',
  Configuration: 'The runs that differ only in their seed. Each figure is their mean.',
  'Measured, quoted': 'A measured figure is from these runs. A quoted one, in grey italics, is from a paper.',
  'Share-aware rates':
    'Modules that k tasks share learn at a rate divided by f(k), the mapping function. The identity, f(k) = k, is the default.',
  'Ground entity': 'An entity that the first stage finds, and whose partners the second stage looks for.',
  'Normal, SEO, EPO': "A sentence's triples share no entity, share a single entity, or share an entity pair.",
  'NYT*, WebNLG*': 'The versions of NYT and WebNLG in which one word stands for each entity.',
};
