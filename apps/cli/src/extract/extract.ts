import { once } from 'node:events';
import { readLines } from '@birte/datasets';
import { inGroups, MOST_TEXT_BYTES, outputFormats, writerOf } from '@birte/extraction';
import { notice, pickName, UserError } from '@birte/platform';
import { findModel } from '@birte/runs/find-model';
import { openExtractor } from '@birte/serving';
import type { ExtractFlags } from '../commands/extract.ts';

const WRITE_CHARACTERS = 65_536;

async function print(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, 'drain');
}

function linesOf(file: string): AsyncGenerator<string> {
  if (/\.(json|jsonl|ndjson)$/i.test(file))
    throw new UserError(
      `extract reads plain text, a text a line, and ${file} is JSON. For a dataset's texts, pipe in \`birte data convert ${file} --texts\`.`,
    );
  const options = { maxLineBytes: MOST_TEXT_BYTES };
  return file === '-'
    ? readLines('standard input', { ...options, stream: process.stdin })
    : readLines(file, options);
}

export async function extract(file: string, { model, threshold, format, base }: ExtractFlags): Promise<void> {
  const aliases = { json: 'jsonl', 'n-triples': 'ntriples', nt: 'ntriples' } as const;
  const writer = writerOf(pickName('format', format, outputFormats, aliases), base);
  const groups = inGroups(linesOf(file));
  const extractor = await openExtractor(await findModel(model), { threshold });
  if (file === '-' && process.stdin.isTTY) notice('Type a text a line. Ctrl-D ends.');

  let [line, output] = [0, writer.header];
  for await (const texts of groups) {
    for (const example of await extractor.extract(texts))
      for (const piece of writer.write(example, ++line)) {
        if ((output += piece).length < WRITE_CHARACTERS) continue;
        await print(output);
        output = '';
      }
    await print(output);
    output = '';
  }
  await print(output);
  await extractor.dispose();
}
