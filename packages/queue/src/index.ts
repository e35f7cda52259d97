export { attachToQueue } from './attach';
export { type Claim, type Claims, openClaims } from './claims';
export { collect, type QueueState } from './collect';
export { announce, attachedWorkers, withdraw, type WorkerState } from './presence';
export { knownProject } from './project';
export { ensureRedis, findRedis, type RedisProgram } from './redis-program';
export { type OpenOptions, openQueue, type RunQueue } from './run-queue';
export { shippedDataset } from './shipped-datasets';
export { cancel, submit, type SubmitOptions } from './submit';
