import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { tf } from '@birte/graph';
import { Safetensors, writeSafetensors } from '@birte/pretrained';
import { loadTensorFlow } from '@birte/tensorflow';
import { timed } from '../timed.ts';
import { extractionFloor } from './floor.ts';
import { type Peer, runReference } from './peer.ts';
import type { Row, Side } from './row.ts';
import type { Setting } from './training.ts';

/** The plain peer reads a sentence at a time, so a share of the texts is enough. */
const PLAIN_SHARE = 8;

interface PeerExtraction {
  sentencesPerSecond: number;
  warmupSeconds: [number];
  seconds: [number];
  tokens: [number];
  precision: string;
}

interface OurExtraction {
  command: { perSecond: number };
  library: { perSecond: number };
  http: { singlePerSecond: number; batchedPerSecond: number };
}

/** The model's weights with the biaffine as the peer has it: [relations, subject, object]. */
async function exportWeights(model: string, file: string): Promise<void> {
  await loadTensorFlow();
  using stored = new Safetensors(join(model, 'model.safetensors'));
  const weights = new Map(
    stored.names.map((name) => [name, { shape: stored.shapeOf(name)!, values: () => stored.read(name) }]),
  );
  const [width, columns] = stored.shapeOf('biaffine')!;
  const values = (): Float32Array =>
    tf.tidy(() =>
      tf
        .transpose(tf.tensor(stored.read('biaffine'), [width, columns / width, width]), [1, 0, 2])
        .dataSync<'float32'>(),
    );
  writeSafetensors(file, weights.set('biaffine', { shape: [columns / width, width, width], values }));
}

/** `model` is the folder of a BiRTE trained under the paper profile. Both sides use its weights. */
export async function extractionRows(
  model: string,
  texts: string[],
  { scratch, floor }: Setting,
): Promise<Row[]> {
  const [weights, all, share] = ['weights.safetensors', 'all.txt', 'share.txt'].map((name) =>
    join(scratch, name),
  );
  await exportWeights(model, weights);
  writeFileSync(all, texts.join('\n'));
  writeFileSync(share, texts.filter((_, index) => index % PLAIN_SHARE === 0).join('\n'));
  async function runPeer(peer: Peer, data: string): Promise<PeerExtraction & { startUp: number }> {
    const [whole, figures] = await timed(() =>
      runReference<PeerExtraction>('bench.py', { peer, work: 'birte-extract', data, weights }),
    );
    return { ...figures, startUp: whole - figures.warmupSeconds[0] - figures.seconds[0] };
  }
  const [tuned, plain] = [await runPeer('tuned', all), await runPeer('plain', share)];

  const script = join(import.meta.dirname, '..', 'extract.ts');
  const args = [
    ...process.execArgv,
    script,
    `--model=${model}`,
    `--texts=${all}`,
    `--lines=${texts.length}`,
    '--memory=none',
    '--json',
  ];
  const { command, library, http } = JSON.parse(
    (await promisify(execFile)(process.execPath, args)).stdout,
  ) as OurExtraction;
  const side = (perSecond: number, startUp = 0): Side => ({ seconds: [startUp + texts.length / perSecond] });
  const ways: [way: string, perSecond: number, isCold?: boolean][] = [
    ['the command, start-up included', command.perSecond, true],
    ['the library', library.perSecond],
    ['HTTP, 64 texts a request', http.batchedPerSecond],
    ['HTTP, 1 text a request', http.singlePerSecond],
  ];
  return ways.map(([way, perSecond, isCold]) => ({
    work: `BERT extraction through ${way}`,
    unit: `${texts.length} sentences`,
    ours: side(perSecond),
    tuned: side(tuned.sentencesPerSecond, isCold ? tuned.startUp : 0),
    plain: side(plain.sentencesPerSecond, isCold ? plain.startUp : 0),
    floorSeconds: extractionFloor(floor, tuned.precision, tuned.tokens[0]),
  }));
}
