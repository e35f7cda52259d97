// Kills workers, training children, Redis and collectors at random during a sweep of real runs, and
// checks that the sweep ends as an undisturbed one does.   node tools/chaos.ts [--runs=60] [--seed=1]
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { childrenOf, killNow, redisOf, tinyRunFlags } from '@birte/cli/testing/tiny-runs';
import { seededRandom } from '@birte/platform';
import { openResults, runFiles, type RunSummary } from '@birte/results';
import { birteIn, type Command, scratchRoot } from './scratch-project.ts';

const LEAST_KILLS = 20;
const { values } = parseArgs({
  options: { runs: { type: 'string', default: '60' }, seed: { type: 'string', default: '1' } },
});
const count = Number(values.runs);
const random = seededRandom('chaos', values.seed);
const root = scratchRoot();
const [calmHome, home, ...workerHomes] = ['calm', 'project', 'a', 'b', 'c'].map((name) => join(root, name));
const sweep = ['sweep', ...tinyRunFlags(join(root, 'tiny')), `--seeds=1-${count}`, '--epochs=15'];
const workers = new Map<string, Command>();
let waiter: Command;
let hasEnded = false;
/** The workers take turns, since a run whose child is killed three times running has rightly failed. */
let childKills = 0;

/** A kill is expected, and any other failure ends the script. */
function killable(command: Command): Command {
  command.catch((error: { signal?: string }) => assert.equal(error.signal, 'SIGKILL', error as Error));
  return command;
}

/** The workers have only the address of the project's Redis, which the waiting sweep keeps up. */
function startWorker(workerHome: string): void {
  const env = { REDIS_URL: `unix://${join(home, 'redis', 'redis.sock')}` };
  workers.set(workerHome, killable(birteIn(workerHome, ['worker', '--gpus=cpu', '--lost-after=6'], env)));
}

async function startWaiter(): Promise<void> {
  waiter = killable(birteIn(home, [...sweep, '--wait']));
  waiter.child.on('exit', (status) => (hasEnded ||= status === 0));
  let said = '';
  waiter.child.stderr?.on('data', (text: string) => (said += text));
  while (!said.includes('Queued')) await setTimeout(50);
}

async function kill({ child }: Command): Promise<void> {
  child.kill('SIGKILL');
  while (child.exitCode === null && child.signalCode === null) await setTimeout(10);
}

/** Each gives whether it found something to kill. */
const blows: Record<string, () => Promise<boolean>> = {
  async child() {
    const children = childrenOf(workerHomes[childKills++ % workerHomes.length]);
    killNow(children);
    return children.length > 0;
  },
  async worker() {
    const workerHome = random.pick(workerHomes);
    await kill(workers.get(workerHome) as Command);
    startWorker(workerHome);
    // A new worker does not wait for a Redis that is down, so it gets to connect before the next blow.
    await new Promise((resolve) => workers.get(workerHome)?.child.stderr?.once('data', resolve));
    return true;
  },
  async redis() {
    const servers = redisOf(home);
    killNow(servers);
    return servers.length > 0;
  },
  async collector() {
    await kill(waiter);
    await startWaiter();
    return true;
  },
};

function figures(folder: string): Map<string, unknown> {
  const store = openResults(folder);
  const runs = store.finishedRuns().map(({ runId, result }) => {
    const curve = result?.epochs.map(({ epoch, loss, dev }) => [epoch, loss, dev]);
    return [runId, [result?.test, curve, store.predictionsOf(runId)]] as const;
  });
  store.close();
  return new Map(runs);
}

const recorded = new Map<string, { run: RunSummary; at: number }>();
async function readDatabase(): Promise<void> {
  const runs = JSON.parse((await birteIn(home, ['runs', '--json'])).stdout) as RunSummary[];
  assert.equal(runs.length, count);
  for (const run of runs) {
    if (recorded.has(run.runId)) assert.deepEqual(run, recorded.get(run.runId)?.run, 'A record changed.');
    else if (run.status === 'done') recorded.set(run.runId, { run, at: Date.now() });
  }
}

/** When a child last began on the run, on any worker. */
function lastStart(runId: string): number {
  const logs = workerHomes.map((folder) => runFiles(folder, runId).log).filter((file) => existsSync(file));
  const starts = logs.flatMap((file) => readFileSync(file, 'utf8').match(/^\S+(?= Started on)/gm) ?? []);
  return Math.max(...starts.map((time) => Date.parse(time)));
}

process.prependListener('exit', () => {
  for (const command of [waiter, ...workers.values()]) command?.child.kill('SIGKILL');
  killNow([calmHome, home].flatMap(redisOf));
});

console.log(`An undisturbed sweep of ${count} runs.`);
await birteIn(calmHome, sweep);
await birteIn(calmHome, ['worker', '--gpus=cpu', '--slots=2', '--until-empty']);
await birteIn(calmHome, ['runs']);

console.log('The same sweep on three workers, with kills.');
await startWaiter();
workerHomes.forEach(startWorker);
const kills: Record<string, number> = {};
while (!hasEnded) {
  // The pace follows the sweep, so a fast machine gets as many kills and a slow one gets no more.
  const before = recorded.size;
  while (recorded.size === before && !hasEnded) await setTimeout(random.below(800)).then(readDatabase);
  const name = random.pick(['child', 'child', 'worker', 'redis', 'collector']);
  // The last few runs are left in peace, so that no blow falls on a sweep that is ending.
  if (recorded.size < count - 3 && (await blows[name]())) kills[name] = (kills[name] ?? 0) + 1;
}
await readDatabase();
const orphans = workerHomes.flatMap(childrenOf);
for (const { child } of workers.values()) child.kill('SIGTERM');
await Promise.all(workers.values());

const total = Object.values(kills).reduce((sum, n) => sum + n, 0);
console.log(`${total} kills: ${JSON.stringify(kills)}`);
assert.ok(total >= LEAST_KILLS, `Fewer than ${LEAST_KILLS} kills. Raise --runs.`);
assert.equal(recorded.size, count, 'A run was lost.');
assert.deepEqual(
  [...recorded].filter(([runId, { at }]) => lastStart(runId) > at),
  [],
  'A recorded run was started again.',
);
assert.deepEqual(figures(home), figures(calmHome), 'The results differ from the undisturbed ones.');
assert.deepEqual(orphans, [], 'A child outlived its run.');
console.log(`Passed: ${count} runs recorded once each, with the undisturbed losses, scores and predictions.`);
