// The process that holds a model for the command, the library or the server.
import { loadModel } from './load-model.ts';
import { answering } from './questions.ts';

process.on(
  'message',
  answering(loadModel, (answer) => process.send?.(answer, () => undefined)),
);
process.on('disconnect', () => process.exit());
// Ctrl-C reaches every process of the terminal, and it is for the parent to act on it.
process.on('SIGINT', () => undefined);
