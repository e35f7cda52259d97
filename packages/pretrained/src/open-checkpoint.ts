import { readFile } from 'node:fs/promises';
import { messageOf, UserError } from '@birte/platform';
import { checkpointFile } from './checkpoint.ts';
import { Safetensors } from './safetensors.ts';

const SHARD_INDEX = 'model.safetensors.index.json';

/** A checkpoint's files, each downloaded when it is first asked for. One that it lacks gives nothing. */
export interface CheckpointFiles {
  name: string;
  text(file: string): Promise<string | undefined>;
  json<Content>(file: string): Promise<Content | undefined>;
  weights(): Promise<Pick<Safetensors, 'names' | 'read'>>;
}

/** `name` is a folder, or a name on the hub. */
export function openCheckpoint(name: string, revision: string): CheckpointFiles {
  async function text(file: string): Promise<string | undefined> {
    const path = await checkpointFile(name, revision, file);
    return path === null ? undefined : new TextDecoder().decode(await readFile(path));
  }

  async function json<Content>(file: string): Promise<Content | undefined> {
    const content = await text(file);
    try {
      return content === undefined ? undefined : JSON.parse(content);
    } catch (error) {
      throw new UserError(`${file} of ${name} is not JSON: ${messageOf(error)}.`);
    }
  }

  async function weights(): ReturnType<CheckpointFiles['weights']> {
    const whole = await checkpointFile(name, revision, 'model.safetensors');
    if (whole) return new Safetensors(whole);
    const index = await json<{ weight_map?: Record<string, string> }>(SHARD_INDEX);
    if (!index?.weight_map)
      throw new UserError(
        `${name} has no model.safetensors. Load it with transformers and call save_pretrained().`,
      );
    const shardOf = new Map<string, Safetensors>();
    for (const [file, entries] of Map.groupBy(Object.entries(index.weight_map), ([, file]) => file)) {
      // The name comes from a stranger's file, and becomes a path in the cache.
      const path = /^[\w.-]+\.safetensors$/.test(file) && (await checkpointFile(name, revision, file));
      if (!path) throw new UserError(`${name} lacks ${file}, which its ${SHARD_INDEX} lists.`);
      const shard = new Safetensors(path);
      for (const [weight] of entries) shardOf.set(weight, shard);
    }
    return {
      names: [...shardOf.keys()],
      read(weight, shape) {
        const shard = shardOf.get(weight);
        if (!shard) throw new UserError(`${SHARD_INDEX} of ${name} lists no weight ${weight}.`);
        return shard.read(weight, shape);
      },
    };
  }

  return { name, text, json, weights };
}
