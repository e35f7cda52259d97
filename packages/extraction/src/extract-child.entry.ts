// The process that holds a model for the command, the library or the server. It answers one question at a time.
import { messageOf, UserError } from '@birte/platform';
import { type Extractor, loadExtractor } from '@birte/training';
import type { Answer, Load } from './process-messages.ts';

let extractor: Extractor;

async function answer(question: Load | string[]): Promise<unknown> {
  if (Array.isArray(question)) return extractor.extract(question);
  extractor = await loadExtractor(question.folder, question);
  return extractor.relations;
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
