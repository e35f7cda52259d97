import { join } from 'node:path';
import { buildModel } from '@birte/core';
import { checkWeights, manifestOf, readModelConfig, WEIGHTS_FILE } from '@birte/extraction';
import { Safetensors } from '@birte/pretrained';
import { type Int8Options, type Trial, writeInt8Graphs } from './int8/search.ts';
import { exact } from './lowering/arithmetic.ts';
import { writeExport, writeJson } from './writing/folder.ts';
import { writeGraphs } from './writing/graphs.ts';
import { recordStages } from './writing/stages.ts';

export interface Exported {
  bytes: number;
  int8?: Trial;
}

/** Exports the model in a training folder to `out`, in fp32 or with `options` in int8. It needs no TensorFlow. */
export async function exportModel(folder: string, out: string, options?: Int8Options): Promise<Exported> {
  const model = buildModel(readModelConfig(folder));
  await checkWeights(folder);
  using weights = new Safetensors(join(folder, WEIGHTS_FILE));
  let int8: Trial | undefined;
  const bytes = await writeExport(out, options ? 'int8' : 'fp32', async (draft) => {
    const recorded = { stages: await recordStages(model), read: weights.weight };
    if (options) int8 = await writeInt8Graphs(draft, model, recorded, options);
    else writeGraphs(draft, recorded, exact);
    writeJson(draft, 'model.json', manifestOf(model));
    if ('pieces' in model.vocabulary) writeJson(draft, 'tokenizer.json', model.vocabulary.pieces);
  });
  return { bytes, int8 };
}
