import { mkdtempSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import type { RunRequest } from '@birte/ablations';
import { readDataset } from '@birte/datasets';
import { listGpus } from '@birte/tensorflow/setup';
import { runTrial } from '@birte/runs';
import { birteIn } from '../../scratch-project.ts';
import { timed } from '../timed.ts';
import { stepFloor } from './floor.ts';
import { type Floor, type Peer, runReference } from './peer.ts';
import { type Row, type Side, total } from './row.ts';

export interface Setting {
  scratch: string;
  rounds: number;
  steps: number;
  floor: Floor;
}

const requests = {
  birte: { profile: 'paper' },
  casrel: { profile: 'paper', model: 'casrel' },
  best: {
    profile: 'best',
    overrides: { 'train.mentions': 'own', 'train.rareBoost': 0, 'train.paragraphs': false },
  },
} satisfies Record<string, RunRequest>;

export interface StepWork {
  work: string;
  /** As the peer calls it. */
  model: keyof typeof requests;
  file: string;
  batch: number;
  precision: 'auto' | 'fp32';
  withPlain: boolean;
}

interface PeerSteps {
  seconds: number[];
  indices: number[];
  peakRssBytes: number;
}

function add(side: Side, seconds: number[], peakBytes: number): void {
  side.seconds.push(total(seconds) / seconds.length);
  side.peakBytes = Math.max(side.peakBytes ?? 0, peakBytes);
}

/** Both sides train on the same sentences, once to warm up and once timed. */
export async function stepRow(
  { work, model, file, batch, precision, withPlain }: StepWork,
  { scratch, rounds, steps, floor }: Setting,
): Promise<Row> {
  const dataset = mkdtempSync(join(scratch, 'data-'));
  for (const split of ['train', 'dev', 'test']) symlinkSync(file, join(dataset, `${split}.json`));
  const { relations } = await readDataset(dataset);
  const runPeer = (peer: Peer): Promise<PeerSteps> =>
    runReference('bench.py', {
      peer,
      work: `${model}-train`,
      data: file,
      batch,
      steps,
      precision,
      warmup: peer === 'tuned' ? steps : 2,
    });

  const request: RunRequest = requests[model];
  const row: Row = {
    work,
    unit: 'a step',
    ours: { seconds: [] },
    tuned: { seconds: [] },
    plain: withPlain ? { seconds: [] } : undefined,
  };
  for (let round = 0; round < rounds; round++) {
    const tuned = await runPeer('tuned');
    add(row.tuned, tuned.seconds, tuned.peakRssBytes);
    const ours = await runTrial({
      run: {
        request: {
          ...request,
          overrides: { ...request.overrides, 'train.batchSize': batch, 'train.precision': precision },
        },
        dataset,
      },
      sentences: tuned.indices,
      device: listGpus().length > 0 ? 'gpu' : 'cpu',
      steps: 2 * steps,
    });
    const warm = ours.steps.slice(steps);
    // Per sentence, since a sentence too long for one window adds a second to our side.
    const perStep =
      total(warm.map(({ seconds }) => seconds)) / (total(warm.map(({ sentences }) => sentences)) / batch);
    add(row.ours, [perStep], ours.peakRssBytes);
    const tokens = total(warm.map(({ tokens }) => tokens)) / steps;
    row.floorSeconds = stepFloor(
      floor,
      ours.precision,
      tokens,
      model === 'birte' ? relations.length * 769 ** 2 : 0,
    );
    row.note = `${ours.precision}, ${tokens.toFixed(0)} tokens a step, first step after ${ours.firstStepSeconds.toFixed(1)} s`;
    // The plain peer is slow and far off, so one round of it will do.
    if (row.plain && round === 0) {
      const plain = await runPeer('plain');
      add(row.plain, plain.seconds, plain.peakRssBytes);
    }
  }
  return row;
}

/** The peer teaches each triple at one mention, and visits each sentence once an epoch. */
const LIKE_THE_PEER = ['--set=train.mentions=own', '--set=train.rareBoost=0'];

/** From the command to the test score. The peer writes no checkpoint, model or record. */
export async function quickRow(folder: string, { scratch, rounds }: Setting): Promise<Row> {
  const row: Row = {
    work: 'quick on WebNLG*',
    unit: 'a whole run',
    ours: { seconds: [] },
    tuned: { seconds: [] },
  };
  for (let round = 0; round < rounds; round++) {
    const [ourSeconds, { stdout }] = await timed(() =>
      birteIn(scratch, ['train', '--dataset=webnlg-star', ...LIKE_THE_PEER, '--again', '--json'], {
        BIRTE_THREADS: '',
      }),
    );
    const [peerSeconds, peer] = await timed(() =>
      runReference<{ test: { f1: number } }>('bench.py', { peer: 'tuned', work: 'quick-run', data: folder }),
    );
    const [ours, theirs] = [JSON.parse(stdout) as typeof peer, peer].map(({ test }) =>
      (100 * test.f1).toFixed(1),
    );
    row.ours.seconds.push(ourSeconds);
    row.tuned.seconds.push(peerSeconds);
    row.note = `test F1 ${ours} and ${theirs}`;
  }
  return row;
}
