import { join } from 'node:path';
import type { ModelConfig } from '@birte/core';
import { createExtractor, type Extractor, type ExtractorOptions } from '@birte/extraction/portable';
import type { Runtime } from '@birte/graph';
import { isExport, openExport } from '@birte/onnx/node';

export interface Load {
  folder: string;
  options: ExtractorOptions;
}

async function openTrainingFolder(folder: string): Promise<{ config: ModelConfig; runtime: Runtime }> {
  const { checkWeights, readModelConfig, WEIGHTS_FILE } = await import('@birte/extraction/model-folder');
  const config = readModelConfig(folder);
  const { openOnTensorFlow } = await import('@birte/tensorflow');
  const [runtime] = await Promise.all([
    openOnTensorFlow(config.spec, join(folder, WEIGHTS_FILE)),
    checkWeights(folder),
  ]);
  return { config, runtime };
}

/** Loads a model into this process: an export on ONNX Runtime, and a training folder on TensorFlow. */
export async function loadModel({ folder, options }: Load): Promise<Extractor> {
  const { config, runtime } = await (isExport(folder) ? openExport : openTrainingFolder)(folder);
  return createExtractor(config, runtime, options);
}
