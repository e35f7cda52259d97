import { join } from 'node:path';

/** Where a host keeps the runs that trained on it, a folder each. */
export function runsFolder(home: string): string {
  return join(home, 'runs');
}

export interface RunFiles {
  folder: string;
  /** Held by the process that trains in the folder. */
  lock: string;
  log: string;
  model: string;
  /** Gzipped JSON, there once the run has finished. */
  result: string;
}

export function runFiles(home: string, runId: string): RunFiles {
  const folder = join(runsFolder(home), runId);
  const file = (name: string): string => join(folder, name);
  return {
    folder,
    lock: file('lock'),
    log: file('log.txt'),
    model: file('model'),
    result: file('result.json.gz'),
  };
}
