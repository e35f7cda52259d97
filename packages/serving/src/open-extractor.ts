import { checkOptions, type Extractor, type ExtractorOptions } from '@birte/extraction/portable';
import { openInProcess } from './extractor-process.ts';

/** Loads the model in an absolute folder. */
export async function openExtractor(folder: string, options: ExtractorOptions = {}): Promise<Extractor> {
  checkOptions(options);
  return openInProcess({ folder, options });
}
