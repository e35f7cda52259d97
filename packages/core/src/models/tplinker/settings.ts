import { z } from 'zod';
import { tokenPairSettings, type TokenPairSpec } from '../../token-pairs/targets.ts';

export const tplinkerSettings = {
  ...tokenPairSettings,
  /** The steps over which the weight moves from the entities' loss to the links'; null to start there. */
  linkWarmup: z.int().positive().nullable().default(null),
};

export type TplinkerSpec = TokenPairSpec & { train: z.output<z.ZodObject<typeof tplinkerSettings>> };
