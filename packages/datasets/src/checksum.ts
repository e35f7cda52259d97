// What pins a dataset, and so names its runs.
import { createHash } from 'node:crypto';
import { sha256OfFiles } from '@birte/platform';
import { type Dataset, splitNames } from './example.ts';
import { bratTextFile } from './formats/brat.ts';
import { isAligned } from './profile.ts';
import type { Reading } from './read-file.ts';
import type { Parts } from './source.ts';
import type { SplitFiles } from './split-files.ts';
import { cannotRead } from './text-file.ts';

/** Covers the bytes of each split, and no name or path. */
export async function checksumOfBytes({ all, train = all, dev, test }: SplitFiles): Promise<string> {
  const hash = createHash('sha256');
  for (const files of [train, dev, test]) {
    for (const file of files ?? []) {
      const paths = [...new Set([file, bratTextFile(file)])];
      hash.update(
        await sha256OfFiles(paths).catch((error: unknown) =>
          Promise.reject(cannotRead(paths.join(' and '), error)),
        ),
      );
    }
    hash.update('/');
  }
  return hash.digest('hex');
}

/** Tables and HRL list candidate pairs, so these labels are a part of their plain form. */
const USUAL_NEGATIVE = /^pairs labelled "(none|no_relation)"/i;

function isPlain({ examples, formats, remarks }: Reading): boolean {
  const listsPairs = formats.every((format) => ['table', 'HRL', 'CopyRE'].includes(format));
  return (
    examples.every(({ entities }) => !entities) &&
    remarks.keys().every((what) => listsPairs && USUAL_NEGATIVE.test(what))
  );
}

/**
 * The bytes alone pin data that is taken as it stands: untyped, with its own splits, aligned, and with nothing
 * left out or changed. Otherwise what is trained on depends on our rules too, so the examples count as well,
 * and a change to those rules cannot hand back a run of other examples.
 */
export function checksumOfReading(bytes: string, parts: Parts['parts'], splits: Dataset['splits']): string {
  const isAsItStands =
    splitNames.every((split) => parts[split] && isPlain(parts[split])) &&
    splits.train.every(({ triples }) => triples.every(isAligned));
  if (isAsItStands) return bytes;
  const hash = createHash('sha256').update(bytes);
  for (const split of splitNames) {
    for (const { text, entities, triples } of splits[split])
      hash.update(JSON.stringify([text, entities, triples]));
    hash.update('/');
  }
  return hash.digest('hex');
}
