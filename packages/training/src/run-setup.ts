import { setImmediate } from 'node:timers/promises';
import type { RunPlan } from '@birte/config';
import type { Dataset } from '@birte/datasets';
import type { RunEvent } from '@birte/results';

export interface RunSetup {
  plan: RunPlan;
  dataset: Dataset;
  runDir: string;
  device: 'cpu' | 'gpu';
  onEvent(event: RunEvent): void;
}

/** For work that has no steps: shows that the run is alive, and lets that message out. */
export async function heartbeat({ onEvent }: RunSetup): Promise<void> {
  onEvent({ type: 'heartbeat' });
  await setImmediate();
}
