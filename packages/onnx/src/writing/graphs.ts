// A model's stages as ONNX files, with one file of weights for them all.
import { hash } from 'node:crypto';
import { closeSync, openSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Arithmetic } from '../lowering/arithmetic.ts';
import { Builder, type Store } from '../lowering/builder.ts';
import { lower, type ReadWeight, type Stage } from '../lowering/lower.ts';
import { type Extent, serialise } from '../lowering/protobuf.ts';
import { graphFile, WEIGHTS_FILE } from '../reading/index.ts';

/** The runtime maps the file, and vector loads want whole cache lines. */
const ALIGNMENT = 64;

export interface Recorded {
  stages: Map<string, Stage>;
  read: ReadWeight;
}

export function writeGraphs(folder: string, { stages, read }: Recorded, arithmetic: Arithmetic): void {
  const descriptor = openSync(join(folder, WEIGHTS_FILE), 'w');
  const written = new Map<string, Extent>();
  let end = 0;
  const store: Store = (bytes) =>
    written.getOrInsertComputed(hash('sha256', bytes), () => {
      const padding = new Uint8Array(-bytes.length & (ALIGNMENT - 1));
      const extent = { location: WEIGHTS_FILE, offset: end, length: bytes.length };
      for (const part of [bytes, padding]) writeFileSync(descriptor, part);
      end += bytes.length + padding.length;
      return extent;
    });
  try {
    for (const [name, stage] of stages) {
      const onnx = new Builder(store);
      lower(stage, read, arithmetic, onnx);
      writeFileSync(join(folder, graphFile(name)), serialise(name, onnx.graph));
    }
  } finally {
    closeSync(descriptor);
  }
}
