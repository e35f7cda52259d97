export { attachToQueue } from './attach';
export { type Claim, type Claims, openClaims } from './claims';
export { collect } from './collect';
export { announce, attachedWorkers, withdraw, type WorkerState } from './presence';
export { hasPrivateRedis } from './private-redis';
export { ensureRedis, findRedis, type RedisProgram } from './redis-program';
export { openQueue, type RunQueue } from './run-queue';
export { shippedDataset } from './shipped-datasets';
export { cancel, submit, type SubmitOptions } from './submit';
