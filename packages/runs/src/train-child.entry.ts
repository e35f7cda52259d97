// The process that trains one run.
import { serveOneRun } from './child.ts';

await serveOneRun();
