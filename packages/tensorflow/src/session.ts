import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Node, reachable, type Value } from '@birte/graph';
import type { Tensor } from '@tensorflow/tfjs-core';
import { runtime } from './runtime.ts';
import { serialise, TAG } from './saved-model.ts';

/** One way to run a graph: what is fed, and what is fetched. */
export interface Entry {
  feeds: Value[];
  fetches: Value[];
}

/** Sees every graph as it is loaded, for checks such as whether a GPU has all its kernels. */
export const graphWatchers = new Set<(nodes: Node[]) => void>();

/** A loaded graph. Its variables stay on the device between runs. */
export class Session<Name extends string> {
  readonly #id: number;
  readonly #entries: Map<string, { feeds: { name: string }[]; fetches: string[] }>;

  constructor(entries: Record<Name, Entry>) {
    const listed = Object.entries<Entry>(entries);
    const nodes = reachable(listed.flatMap(([, { feeds, fetches }]) => [...feeds, ...fetches]));
    for (const watch of graphWatchers) watch(nodes);
    const { bytes, nameOf } = serialise(nodes);
    this.#entries = new Map(
      listed.map(([name, { feeds, fetches }]) => [
        name,
        { feeds: feeds.map((feed) => ({ name: nameOf(feed) })), fetches: fetches.map(nameOf) },
      ]),
    );
    const folder = mkdtempSync(join(tmpdir(), 'birte-graph-'));
    try {
      writeFileSync(join(folder, 'saved_model.pb'), bytes);
      this.#id = runtime.backend.loadSavedModelMetaGraph(folder, TAG);
    } finally {
      rmSync(folder, { recursive: true });
    }
  }

  /** Blocks until the graph has run. */
  run(name: Name, inputs: Tensor[] = []): Tensor[] {
    const { feeds, fetches } = this.#entries.get(name)!;
    return runtime.backend.runSavedModel(this.#id, inputs, feeds, fetches);
  }

  dispose(): void {
    runtime.backend.deleteSavedModel(this.#id);
  }
}
