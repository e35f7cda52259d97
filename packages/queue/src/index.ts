export { attachToQueue } from './attach.ts';
export { type Claim, openClaims } from './claims.ts';
export { collect } from './collect.ts';
export { announce, attachedWorkers, withdraw, type WorkerState } from './presence.ts';
export { knownProject } from './project.ts';
export { ensureRedis, findRedis } from './redis-program.ts';
export { type OpenOptions, openQueue, type RunQueue } from './run-queue.ts';
export { shippedDataset } from './shipped-datasets.ts';
export { cancel, submit } from './submit.ts';
