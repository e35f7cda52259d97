// Measures models in a thread of its own, which keeps tfjs and its globals out of the caller's.
import { parentPort, workerData } from 'node:worker_threads';
import { useTfjs } from '@birte/graph';
import { modelBytes } from '@birte/training';
import type { SizeTask } from './model-sizes.ts';

useTfjs(await import('@tensorflow/tfjs-core'));
const sizes = [];
for (const { plan, dataset } of workerData as SizeTask[])
  sizes.push(await modelBytes(plan.spec, dataset, plan.encoderRevision));
parentPort!.postMessage(sizes);
