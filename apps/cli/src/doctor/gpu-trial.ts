// Proves that a GPU trains: the same steps on it and on the CPU must give the same losses.
import type { RunRequest } from '@birte/ablations';
import { listGpus } from '@birte/tensorflow/setup';
import { messageOf } from '@birte/platform';
import { runTrial } from '@birte/runs';
import type { StepTimes } from '@birte/training';
import type { Finding } from './finding.ts';

const STEPS = 12;
const WARM_UP = 4;
/** The two devices round bf16 products differently, and the gap grows with each update. */
const TOLERANCE = 0.03;

/** XLA draws other dropout than the plain graph. */
const exact = { 'encoder.dropout': 0, 'network.dropout': 0 };

/** Between them these use every op of every model, and need no download. On a GPU, XLA compiles the first. */
const requests: Record<string, RunRequest> = {
  'BiRTE on a BERT': {
    encoder: 'random',
    overrides: { ...exact, 'encoder.width': 512, 'encoder.layers': 4 },
  },
  'ETL-Span on a BiLSTM': { model: 'etl-span' },
};

function pace({ steps }: StepTimes): string {
  const timed = steps.slice(WARM_UP).filter(({ isCompiled }) => !isCompiled);
  return `${((1000 * timed.reduce((sum, { seconds }) => sum + seconds, 0)) / timed.length).toFixed(0)} ms`;
}

export function compareTrials(name: string, gpu: StepTimes, cpu: StepTimes): Finding {
  const gap = Math.max(...gpu.steps.map(({ loss }, step) => Math.abs(loss / cpu.steps[step].loss - 1)));
  const losses = `losses differ by ${(100 * gap).toFixed(2)}% at most (${100 * TOLERANCE}% allowed)`;
  const speeds = `a step takes ${pace(gpu)} on ${gpu.device} (${gpu.precision}) and ${pace(cpu)} on the CPU`;
  return { name, status: gap <= TOLERANCE ? 'ok' : 'missing', detail: `${losses}; ${speeds}` };
}

export async function tryGpu(): Promise<Finding[]> {
  if (listGpus().length === 0)
    return [
      { name: 'GPU trial', status: 'missing', detail: "nvidia-smi lists no GPU. Install NVIDIA's driver." },
    ];
  const findings: Finding[] = [];
  for (const [name, request] of Object.entries(requests)) {
    const trial = { run: { request, dataset: 'sample' }, steps: STEPS };
    try {
      // TensorFlow's log says which library or driver it could not load.
      const gpu = await runTrial({ ...trial, device: 'gpu' }, { TF_CPP_MIN_LOG_LEVEL: '0' });
      findings.push(compareTrials(name, gpu, await runTrial({ ...trial, device: 'cpu' })));
    } catch (error) {
      return [...findings, { name, status: 'missing', detail: messageOf(error) }];
    }
  }
  return findings;
}
