// What a training child does around the training itself.
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { readFile, rm } from 'node:fs/promises';
import { isAbsolute } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { gunzipSync, gzipSync } from 'node:zlib';
import { encoderRevision, identify } from '@birte/ablations';
import { RESULTS_VERSION, type RunPlan } from '@birte/config';
import { specSchema } from '@birte/core';
import { type Dataset, findDataset, loadDataset } from '@birte/datasets';
import { messageOf, reportDownloadsTo, writeOutput } from '@birte/platform';
import { type RunFiles, runFiles, tryLock } from '@birte/results';
import { claimSpace } from './disk-space.ts';
import type { ChildEnding, ChildMessage, ChildTask } from './training-messages.ts';
import { weightFiles } from './weights.ts';

const KERNELS_NOTICE =
  "The driver compiles TensorFlow's kernels for this GPU as each is first used. A machine's first run may wait many minutes for that.";

class Refusal extends Error {
  override name = 'Refusal';
}

function refuse(error: unknown): never {
  throw new Refusal(messageOf(error).replace(/\.$/, ''));
}

function send(message: ChildMessage): void {
  process.send?.(message);
}

/** A thread does the watching, since a native call or a hang can hold the main one for ever. */
function dieWithParent(): void {
  const watch = `setInterval(() => process.ppid === ${process.ppid} || process.kill(process.pid, 'SIGKILL'), 250)`;
  new Worker(watch, { eval: true }).unref();
  process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));
  // Ctrl-C reaches every process of the terminal, and it is for the parent to act on it.
  process.on('SIGINT', () => undefined);
}

async function lockFolder({ lock }: RunFiles): Promise<void> {
  if (tryLock(lock, 1000)) return;
  send({ type: 'notice', message: 'Another process is training this run. Waiting for it.' });
  while (!tryLock(lock)) await setTimeout(500).then(() => send({ type: 'heartbeat' }));
}

async function checkPlan(plan: RunPlan): Promise<void> {
  if (plan.resultsVersion !== RESULTS_VERSION)
    throw new Refusal(`it has results version ${RESULTS_VERSION}, and the run needs ${plan.resultsVersion}`);
  const spec = specSchema.safeParse(plan.spec).data;
  if (!spec || identify(spec, plan.dataset.checksum, plan.encoderRevision).runId !== plan.runId)
    throw new Refusal('its version of birte has other settings than the run');
  const source = spec.train.from ?? spec.encoder.name ?? spec.encoder.glove;
  if (source === null || !isAbsolute(source)) return;
  if (!existsSync(source) || (await encoderRevision(spec)) !== plan.encoderRevision)
    throw new Refusal(`its ${source} is missing, or is not the one that the run was planned with`);
}

async function datasetOf({ plan: { dataset }, datasetFile }: ChildTask): Promise<Dataset> {
  if (datasetFile)
    return { ...(JSON.parse(gunzipSync(await readFile(datasetFile)).toString()) as Dataset), ...dataset };
  if (dataset.origin === 'user') return loadDataset(dataset);
  const own = await findDataset(dataset.name).catch(refuse);
  if (own.checksum !== dataset.checksum)
    throw new Refusal(
      `its ${own.label} has the checksum ${own.checksum}, and the run needs ${dataset.checksum}`,
    );
  return loadDataset(dataset);
}

async function carryOut(task: ChildTask): Promise<void> {
  const { plan, device } = task;
  const files = runFiles(task.home, plan.runId);
  await checkPlan(plan);
  await lockFolder(files);
  send({ type: 'started' });
  const isFinished = existsSync(files.result);
  if (isFinished && !task.again) return;
  const dataset = await datasetOf(task);
  // TensorFlow is loaded last, once there is something to train.
  const { modelBytes, trainRun } = await import('@birte/training');
  const tensorflow = await import('@birte/tensorflow');
  await tensorflow.prepareDevice(plan.spec);
  send(
    tensorflow.runtime.compilesKernels
      ? { type: 'compiling', message: KERNELS_NOTICE }
      : { type: 'heartbeat' },
  );
  const bytes = await modelBytes(plan.spec, dataset, plan.encoderRevision);
  await claimSpace(task.home, [plan], { keepWeights: false, measure: async () => [bytes] }).catch(
    task.isQueued ? refuse : null,
  );
  if (isFinished)
    for (const path of [...weightFiles(task.home, plan.runId), files.result])
      await rm(path, { recursive: true });
  const result = await trainRun({
    plan,
    dataset,
    runDir: files.folder,
    device,
    onEvent: send,
  });
  await writeOutput(files.result, gzipSync(JSON.stringify(result)));
}

function endingOf(error: unknown): ChildEnding {
  const known = { Refusal: 'refused', UserError: 'invalid', DivergedError: 'diverged' } as const;
  const type = Object.entries(known).find(([name]) => name === (error as Error | null)?.name)?.[1];
  if (!type) console.error(error);
  return { type: type ?? 'crashed', error: messageOf(error) };
}

/** Takes one task from the parent, carries it out, and exits. */
export async function serveOneRun(): Promise<void> {
  dieWithParent();
  reportDownloadsTo((progress) => send({ type: 'download', progress }));
  const [task] = (await once(process, 'message')) as [ChildTask];
  const ending = await carryOut(task).then((): ChildEnding => ({ type: 'done' }), endingOf);
  process.send?.({ type: 'ended', ending } satisfies ChildMessage, () => process.exit(0));
}
