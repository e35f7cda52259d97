export { attachToQueue } from './attach';
export { type Claim, openClaims } from './claims';
export { collect } from './collect';
export { announce, attachedWorkers, withdraw, type WorkerState } from './presence';
export { knownProject } from './project';
export { ensureRedis, findRedis } from './redis-program';
export { type OpenOptions, openQueue, type RunQueue } from './run-queue';
export { shippedDataset } from './shipped-datasets';
export { cancel, submit } from './submit';
