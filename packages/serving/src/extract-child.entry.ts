// The process that holds a model on TensorFlow, for the command, the library or the server.
import { join } from 'node:path';
import {
  checkWeights,
  createExtractor,
  type Extractor,
  type ModelFacts,
  readModelConfig,
  WEIGHTS_FILE,
} from '@birte/extraction';
import { messageOf, UserError } from '@birte/platform';
import { openOnTensorFlow } from '@birte/tensorflow';
import type { Answer, Load, ParentMessage } from './process-messages.ts';

let extractor: Extractor;
const underWay = new Map<number, AbortController>();

async function load({ folder, options }: Load): Promise<ModelFacts> {
  const config = readModelConfig(folder);
  const [runtime] = await Promise.all([
    openOnTensorFlow(config.spec, join(folder, WEIGHTS_FILE)),
    checkWeights(folder),
  ]);
  extractor = createExtractor(config, runtime, options);
  const { relations, entityTypes, examples } = extractor;
  return { relations, entityTypes, examples };
}

process.on('message', async (message: ParentMessage) => {
  const { number } = message;
  if ('withdrawn' in message) return underWay.get(number)?.abort();
  const { signal } = underWay.getOrInsert(number, new AbortController());
  const answer: Answer = await (
    'load' in message ? load(message.load) : extractor.extract(message.texts, signal)
  ).then(
    (value) => ({ number, value }),
    (error: unknown) => ({ number, error: messageOf(error), isUsers: error instanceof UserError }),
  );
  underWay.delete(number);
  process.send?.(answer, () => undefined);
});
process.on('disconnect', () => process.exit());
// Ctrl-C reaches every process of the terminal, and it is for the parent to act on it.
process.on('SIGINT', () => undefined);
