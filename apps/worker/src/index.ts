export { runWorker } from './queue-worker.ts';
