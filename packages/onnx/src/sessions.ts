// ONNX Runtime in Node.
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import type { Runtime } from '@birte/graph';
import { messageOf, UserError } from '@birte/platform';
import type { InferenceSession } from 'onnxruntime-common';
import { graphFile, runtimeOf } from './reading/index.ts';

function sessionOptions(): InferenceSession.SessionOptions {
  return {
    intraOpNumThreads: Number(process.env.BIRTE_THREADS) || availableParallelism(),
    logSeverityLevel: 3,
    // A plan of memory serves one shape, and few batches share theirs.
    enableMemPattern: false,
    // Each stage has threads of its own, which would otherwise spin while the next one works.
    extra: { session: { force_spinning_stop: '1' } },
  };
}

/** Loads the graphs of some stages from a folder, unchecked. */
export async function openSessions(folder: string, stages: Iterable<string>): Promise<Runtime> {
  // As it loads, the library would start to report to its makers.
  process.env.ORT_DISABLE_TELEMETRY ??= '1';
  const { InferenceSession, Tensor } = await import('onnxruntime-node').catch((error: unknown) => {
    throw new UserError(
      `ONNX Runtime does not load on ${process.platform} ${process.arch}. It is built for Linux with glibc, Windows, and macOS on Apple's processors. ${messageOf(error).split('\n')[0]}`,
    );
  });
  const sessions = new Map<string, InferenceSession>();
  for (const stage of stages)
    sessions.set(stage, await InferenceSession.create(join(folder, graphFile(stage)), sessionOptions()));
  return runtimeOf(sessions, Tensor, folder);
}
