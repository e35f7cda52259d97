import type { RunSpec } from '@birte/config';
import { z } from 'zod';

export const birteSettings = {
  network: {
    tagging: z.enum(['binary', 'bio']).default('binary'),
    /** One encoder for all tasks, one for the taggers and one for relations, or one for each task. */
    sharing: z.enum(['all', 'byStage', 'none']).default('all'),
    /** What names a pair's relations. `lowRank` is a biaffine whose relations share their factors. */
    scorer: z.enum(['biaffine', 'linear', 'lowRank']).default('biaffine'),
    /** The scorer also sees each entity's first and last token, beside its pooled vector. */
    spanEnds: z.boolean().default(false),
    /** The scorer also sees the max over the tokens between the two entities. */
    context: z.boolean().default(false),
    /** Eq. 2: both sides get the other's CLS as projected, or objects get the updated subject CLS. */
    exchange: z.enum(['symmetric', 'sequential']).default('symmetric'),
    /** Adds the encoder's sentence vector (BERT's pooler) to every tagger's input. */
    pooler: z.boolean().default(false),
  },
  train: {
    /** Eq. 7 averages a pair's terms over the relations. Their sum weighs the same against the taggers on any dataset. */
    relationLoss: z.enum(['mean', 'sum']).default('mean'),
  },
};

type Own = typeof birteSettings;

export type BirteSpec = RunSpec & { [Section in keyof Own]: z.output<z.ZodObject<Own[Section]>> };
export type BirteNetworkSpec = BirteSpec['network'];
