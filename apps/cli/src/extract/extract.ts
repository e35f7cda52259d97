import { once } from 'node:events';
import {
  type Extracted,
  extractInputs,
  type Inputs,
  type ModelFacts,
  openInputs,
  outputFormats,
  wholeRecords,
  writerOf,
} from '@birte/extraction';
import { listOf, notice, pickName } from '@birte/platform';
import { ProgressBars } from '@birte/platform/progress-bars';
import { findModel } from '@birte/runs/find-model';
import { loadModel } from '@birte/serving/load-model';
import type { ExtractFlags } from '../commands/extract.ts';

const WRITE_CHARACTERS = 65_536;
const FORMAT_ALIASES = {
  json: 'jsonl',
  'n-triples': 'ntriples',
  nt: 'ntriples',
  labelstudio: 'label-studio',
} as const;

type Positioned = Pick<Extracted, 'example' | 'part'> & { position: number; endsGroup?: boolean };

async function print(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, 'drain');
}

/** Shows how far the files are, and says in the end why a model may have found nothing in them. */
async function* withProgress(
  records: AsyncIterable<Extracted>,
  { fileCount }: Inputs,
  { relations }: ModelFacts,
  bars: ProgressBars,
): AsyncGenerator<Extracted> {
  let [triples, hasText] = [0, false];
  for await (const record of records) {
    triples += record.example.triples.length;
    hasText ||= record.example.text.trim() !== '';
    // In a terminal, the output itself shows the progress.
    if (record.endsGroup && !process.stdout.isTTY && (fileCount > 1 || record.part))
      bars.showBar(
        'files',
        record.filesDone,
        fileCount,
        `${record.filesDone} of ${fileCount} files, ${triples} triples`,
      );
    yield record;
  }
  if (hasText && triples === 0)
    bars.say(
      `No triple was found. A model finds only its own relations (${listOf(relations)}), in text like its training data. A lower --threshold finds more.`,
    );
}

async function* inOutputOrder(
  records: AsyncIterable<Extracted>,
  takesParts: boolean,
  uncertainFirst: boolean,
): AsyncGenerator<Positioned> {
  let position = 0;
  if (uncertainFirst) yield* (await import('@birte/labelling')).uncertainFirst(wholeRecords(records));
  else if (!takesParts)
    for await (const example of wholeRecords(records)) yield { example, position: ++position };
  else
    for await (const record of records)
      yield { ...record, position: record.part?.offset ? position : ++position };
}

export async function extract(paths: string[], flags: ExtractFlags): Promise<void> {
  const { model, threshold, sentences, language, documents, base, uncertainFirst = false } = flags;
  const format = pickName('format', flags.format, outputFormats, FORMAT_ALIASES);
  const bars = new ProgressBars();
  const inputs = openInputs(paths, { documents, notify: (message) => bars.say(message) });
  // This process has nothing else to do, so it holds the model itself.
  const extractor = await loadModel({
    folder: await findModel(model),
    options: { threshold, sentences, language },
  });
  const { relations, entityTypes } = extractor;
  const writer = await writerOf(format, { base, isLines: inputs.isLines, isTyped: entityTypes.length > 0 });
  if (format === 'label-studio') {
    const config = (await import('@birte/labelling')).labelStudioConfig({ types: entityTypes, relations });
    notice(
      `Before you import, paste this into Label Studio's Settings > Labeling Interface > Code:\n${config}`,
    );
  }
  if (paths.includes('-') && process.stdin.isTTY)
    notice(`Type ${inputs.isLines ? 'a text a line' : 'a text'}. Ctrl-D ends.`);

  const records = withProgress(extractInputs(inputs, extractor), inputs, extractor, bars);
  let output = writer.header;
  try {
    for await (const { example, position, part, endsGroup } of inOutputOrder(
      records,
      writer.takesParts ?? false,
      uncertainFirst,
    )) {
      for (const piece of writer.write(example, position, part)) {
        if ((output += piece).length < WRITE_CHARACTERS) continue;
        await print(output);
        output = '';
      }
      if (!endsGroup) continue;
      await print(output);
      output = '';
    }
  } finally {
    // After a fault in the input too, what came before it is a whole file.
    bars.close();
    await print(output + writer.footer);
    await extractor.dispose();
  }
}
