import { birte } from './birte/index.ts';
import { casrel } from './casrel/index.ts';
import type { ModelDefinition } from './definition.ts';
import { etlSpan } from './etl-span/index.ts';

/** Every model, by the name that `--model` takes. The first is the default. */
export const models: Record<string, ModelDefinition> = {
  birte,
  casrel,
  'etl-span': etlSpan,
};

export const modelNames: string[] = Object.keys(models);
