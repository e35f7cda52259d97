import type { Extractor } from '@birte/extraction';
import { UserError } from '@birte/platform';
import { ExtractorProcess } from './extractor-process.ts';

/** Loads the model in an absolute folder. `threshold` replaces the model's own. */
export async function openExtractor(folder: string, threshold?: number): Promise<Extractor> {
  if (threshold !== undefined && !(threshold > 0 && threshold < 1))
    throw new UserError(`The threshold must lie between 0 and 1, and ${threshold} does not.`);
  return ExtractorProcess.open(folder, threshold);
}
