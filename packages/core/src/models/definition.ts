import type { Fault, ProfileName, RunSpec, Settings } from '@birte/config';
import type { z } from 'zod';
import type { Encoder } from '../encoders/encoder.ts';
import type { Network } from './network.ts';
import type { Recipe, RecipeContext } from './recipes.ts';

/** All that the rest of birte knows of a model. `Spec` is the shared settings with the model's own. */
export interface ModelDefinition<Spec extends RunSpec = RunSpec> {
  aliases?: string[];
  /** The settings that only this model reads. */
  settings?: { network?: z.ZodRawShape; train?: z.ZodRawShape };
  /** The shared settings that it does not read. */
  ignores?: string[];
  recipes: Record<ProfileName, Recipe>;
  /** What a recipe changes for one dataset. */
  forDataset(context: RecipeContext): Settings;
  faults(spec: Spec): Fault[];
  network(spec: Spec, encoder: Encoder, relations: number): Network;
}
