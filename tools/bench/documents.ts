// Times `birte extract` on folders of files of 3 kB, and on the first folder's text as one document. A paragraph is
// five of a dataset's dev texts. Run it with `node tools/bench/documents.ts MODEL DATASET [1000,10000]`.
import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readDataset } from '@birte/datasets';
import { seededRandom } from '@birte/platform';
import { scratchRoot } from '../scratch-project.ts';
import { measureCommand } from './measured-command.ts';

const FILE_CHARACTERS = 3000;
const [model, dataset, counts = '1000,10000'] = process.argv.slice(2);
const { dev } = (await readDataset(dataset)).splits;
const random = seededRandom(1, 'documents');

function document(): string {
  let text = '';
  for (let count = 1; text.length < FILE_CHARACTERS; count++)
    text += random.pick(dev).text + (count % 5 === 0 ? '\n\n' : ' ');
  return `${text}\n\n`;
}

for (const [round, count] of counts.split(',').map(Number).entries()) {
  const [folder, whole] = [scratchRoot(), join(scratchRoot(), 'whole.txt')];
  for (let index = 0; index < count; index++) {
    const text = document();
    writeFileSync(join(folder, `${index}.txt`), text);
    appendFileSync(whole, text);
  }
  console.log(`${count} files: ${await measureCommand(['extract', '--model', model, folder])}`);
  if (round === 0)
    console.log(
      `The same as one document: ${await measureCommand(['extract', '--model', model, '--documents', whole])}`,
    );
}
