// The process that trains one run. TensorFlow is loaded last, once there is something to train.
import { serveOneRun } from './child.ts';

await serveOneRun(async (options) => (await import('@birte/training')).trainRun(options));
