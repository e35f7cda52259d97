import { existsSync, statSync } from 'node:fs';
import { hostname } from 'node:os';
import { join, resolve } from 'node:path';
import { homeFolder, UserError } from '@birte/platform';

async function modelOfRun(idOrPrefix: string): Promise<string> {
  const { withResults } = await import('./with-results.ts');
  const { runFiles } = await import('@birte/results');
  const { runId, status, result } = await withResults((store) => store.findRun(idOrPrefix));
  if (!result) throw new UserError(`Run ${runId} has no model: its status is ${status}.`);
  const { modelDir, environment } = result;
  // The home may have been moved since the run, and a worker may have a home of its own.
  const found = [runFiles(homeFolder(), runId).model, modelDir].find(existsSync);
  if (found) return found;
  throw new UserError(
    modelDir && environment.host !== hostname()
      ? `The model of run ${runId} is in ${modelDir} on ${environment.host}. Copy that folder here, and name it.`
      : `Run ${runId} has its scores here, but not its model. \`birte train --again\` with its flags trains it anew.`,
  );
}

/** The absolute model folder, given that folder, a run's folder or a run's id. */
export async function findModel(given: string): Promise<string> {
  const stats = statSync(given, { throwIfNoEntry: false });
  if (stats?.isDirectory()) {
    const inner = resolve(given, 'model');
    return existsSync(join(inner, 'model.json')) && !existsSync(join(given, 'model.json'))
      ? inner
      : resolve(given);
  }
  if (/^[\da-f]+$/i.test(given.trim()) && existsSync(homeFolder())) return modelOfRun(given);
  throw new UserError(
    stats
      ? `${given} is a file. Name the model's whole folder, which has model.json in it.`
      : `"${given}" is neither a model folder nor a run in ${homeFolder()}. \`birte train\` prints both.`,
  );
}
