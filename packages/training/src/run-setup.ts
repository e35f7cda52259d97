import type { RunPlan } from '@birte/config';
import type { Dataset } from '@birte/datasets';
import type { Compile } from '@birte/graph';
import type { RunEvent } from '@birte/results';

export interface RunSetup {
  plan: RunPlan;
  dataset: Dataset;
  runDir: string;
  device: 'cpu' | 'gpu';
  onEvent(event: RunEvent): void;
}

/** Scoring has no steps, so each run of a graph shows that the run is alive. */
export function withHeartbeat(compile: Compile, { onEvent }: RunSetup): Compile {
  return (stage, computation) => {
    const run = compile(stage, computation);
    return (feed) => {
      onEvent({ type: 'heartbeat' });
      return run(feed);
    };
  };
}
