// The process that holds a model for the command, the library or the server. It answers one question at a time.
import { messageOf, UserError } from '@birte/platform';
import { join } from 'node:path';
import { buildModel } from '@birte/core';
import { Predictor, readModelConfig, WEIGHTS_FILE } from '@birte/extraction';
import { openOnTensorFlow } from '@birte/tensorflow';
import type { Answer, Load } from './process-messages.ts';

let predictor: Predictor;
let threshold: number | undefined;

async function answer(question: Load | string[]): Promise<unknown> {
  if (Array.isArray(question))
    return (await predictor.predict(question, { threshold })).map(({ text, triples }) => ({ text, triples }));
  const config = readModelConfig(question.folder);
  const { compile } = await openOnTensorFlow(config.spec, join(question.folder, WEIGHTS_FILE));
  predictor = new Predictor(buildModel(config), compile);
  threshold = question.threshold;
  return config.relations;
}

process.on('message', async (question: Load | string[]) => {
  const reply: Answer<unknown> = await answer(question).then(
    (value) => ({ value }),
    (error: unknown) => ({ error: messageOf(error), isUsers: error instanceof UserError }),
  );
  process.send?.(reply, () => undefined);
});
process.on('disconnect', () => process.exit());
// Ctrl-C reaches every process of the terminal, and it is for the parent to act on it.
process.on('SIGINT', () => undefined);
