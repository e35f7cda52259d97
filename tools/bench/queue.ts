// Times the commands around 10,000 runs, and the gap between two runs of a slot.   node tools/bench/queue.ts
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { tinyRunFlags } from '@birte/cli/testing/tiny-runs';
import { openResults, runFiles } from '@birte/results';
import { birteIn, scratchRoot } from '../scratch-project.ts';
import { timed } from './timed.ts';

const RUNS = 10_000;
const root = scratchRoot();

async function time(what: string, home: string, args: string[]): Promise<void> {
  const [seconds] = await timed(() => birteIn(home, args));
  console.log(`${what}: ${seconds.toFixed(2)} s`);
}

// A slot does no training from one run's last epoch to the next run's first.
const small = join(root, 'small');
await birteIn(small, ['sweep', ...tinyRunFlags(join(root, 'tiny')), '--seeds=1-6', '--epochs=1']);
const worker = birteIn(small, ['worker', '--gpus=cpu', '--until-empty']);
const epochEnds: number[] = [];
const runEnds: number[] = [];
worker.child.stderr?.on('data', (text: string) => {
  if (text.includes('epoch 1/1')) epochEnds.push(Date.now());
  if (text.includes('done:')) runEnds.push(Date.now());
});
await worker;
await birteIn(small, ['runs']);
const trained = openResults(small);
const runs = trained.finishedRuns();
const startOf = (runId: string): number =>
  Date.parse(readFileSync(runFiles(small, runId).log, 'utf8').split(' ', 1)[0]);
const longest = (gap: (index: number) => number): string =>
  (Math.max(...runs.slice(1).map((_, index) => gap(index))) / 1000).toFixed(2);
console.log(
  `longest gap from a run's end to the next run's start: ${longest((index) => startOf(runs[index + 1].runId) - runEnds[index])} s`,
);
console.log(
  `longest gap from a run's last epoch to the next run's first: ${longest((index) => epochEnds[index + 1] - epochEnds[index])} s`,
);

const large = join(root, 'large');
const sweep = [
  'sweep',
  '--dataset=sample',
  '--variant=full,BIO',
  '--discard-weights',
  `--seeds=1-${RUNS / 10}`,
  '--grid=train.epochs=1,2,3,4,5',
];
await time(`submit ${RUNS} runs`, large, sweep);
await time('submit them again', large, sweep);
for (const command of ['status', 'runs']) await time(`${command}, all queued`, large, [command]);
await time('cancel them', large, ['cancel', '--all']);

// Every run gets a copy of one real result.
const store = openResults(large);
const queued = store.runsById(store.summaries().map(({ runId }) => runId));
store.importRuns(queued.map((run) => ({ ...run, result: runs[0].result })));
store.close();
trained.close();
await birteIn(large, ['status']);
for (const args of [['status'], ['runs'], ['runs', '--json']])
  await time(`${args.join(' ')}, all done`, large, args);
