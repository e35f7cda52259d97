import { birte } from './birte/index.ts';
import { casrel } from './casrel/index.ts';
import type { ModelDefinition } from './definition.ts';
import { etlSpan } from './etl-span/index.ts';
import { onerel } from './onerel/index.ts';
import { tplinker } from './tplinker/index.ts';

/** Every model, by the name that `--model` takes. The first is the default. */
export const models: Record<string, ModelDefinition> = {
  birte,
  casrel,
  'etl-span': etlSpan,
  tplinker,
  onerel,
};

export const modelNames: string[] = Object.keys(models);
