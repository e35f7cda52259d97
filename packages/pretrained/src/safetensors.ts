// The safetensors format: an 8-byte length, a JSON header, then the tensors' bytes.
// Tensors are read and written one at a time, so a large file is never whole in memory.
import {
  closeSync,
  fstatSync,
  fsyncSync,
  openSync,
  readSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { messageOf, UserError } from '@birte/platform';

interface Entry {
  dtype: string;
  shape: number[];
  data_offsets: [number, number];
}

/** A tensor to write. Its values are asked for only when it is its turn. */
export interface StoredTensor {
  shape: number[];
  /** All at once, or in parts. */
  values(): Float32Array | Iterable<Float32Array>;
}

const sizeOf = (shape: number[]): number => shape.reduce((product, length) => product * length, 1);

const MAX_HEADER_BYTES = 100_000_000;

/** An open file. Its tensors come as fp32, whatever float type they are stored in. */
export class Safetensors {
  readonly metadata: Record<string, string>;
  readonly #entries: Map<string, Entry>;
  readonly #descriptor: number;
  readonly #dataStart: number;
  readonly file: string;

  constructor(file: string) {
    this.file = file;
    this.#descriptor = openSync(file, 'r');
    try {
      const length = Number(this.#fill(Buffer.alloc(8), 0).readBigUInt64LE());
      if (length > MAX_HEADER_BYTES) throw new Error('it has no header');
      const { __metadata__ = {}, ...entries } = JSON.parse(this.#fill(Buffer.alloc(length), 8).toString());
      this.metadata = __metadata__;
      this.#entries = new Map(Object.entries(entries as Record<string, Entry>));
      this.#dataStart = 8 + length;
      const available = fstatSync(this.#descriptor).size - this.#dataStart;
      if ([...this.#entries.values()].some(({ data_offsets }) => data_offsets[1] > available))
        throw new Error('it is cut short');
    } catch (error) {
      closeSync(this.#descriptor);
      throw new UserError(`${file} is not a whole safetensors file: ${messageOf(error)}.`);
    }
  }

  #fill<View extends NodeJS.ArrayBufferView>(view: View, position: number): View {
    for (let done = 0; done < view.byteLength;) {
      const count = readSync(
        this.#descriptor,
        view,
        done,
        Math.min(view.byteLength - done, 2 ** 30),
        position + done,
      );
      if (count === 0) throw new Error('it is cut short');
      done += count;
    }
    return view;
  }

  get names(): string[] {
    return [...this.#entries.keys()];
  }

  shapeOf(name: string): number[] | undefined {
    return this.#entries.get(name)?.shape;
  }

  /** With `shape`, a tensor of any other shape is an error. */
  read(name: string, shape?: number[]): Float32Array {
    const entry = this.#entries.get(name);
    if (!entry) throw new UserError(`${this.file} has no weight ${name}.`);
    if (shape && `${shape}` !== `${entry.shape}`) {
      throw new UserError(
        `${this.file}: ${name} has the shape [${entry.shape}], but the model needs [${shape}].`,
      );
    }
    const values = new Float32Array(sizeOf(entry.shape));
    const position = this.#dataStart + entry.data_offsets[0];
    if (entry.dtype === 'F32') {
      this.#fill(values, position);
    } else if (entry.dtype === 'F16') {
      values.set(this.#fill(new Float16Array(values.length), position));
    } else if (entry.dtype === 'BF16') {
      const words = new Uint32Array(values.buffer);
      this.#fill(new Uint16Array(values.length), position).forEach(
        (bits, index) => (words[index] = bits << 16),
      );
    } else {
      throw new UserError(
        `${this.file}: ${name} is stored as ${entry.dtype}. Use a checkpoint in F32, F16 or BF16.`,
      );
    }
    return values;
  }

  /** As a source of a model's weights. */
  readonly weight = ({ name, shape }: { name: string; shape: number[] }): Float32Array =>
    this.read(name, shape);

  [Symbol.dispose](): void {
    closeSync(this.#descriptor);
  }
}

/** The file is replaced only once the new one is whole on disk. */
export function writeSafetensors(
  file: string,
  tensors: Map<string, StoredTensor>,
  metadata: Record<string, string> = {},
): void {
  let end = 0;
  const entries = [...tensors].map(([name, { shape }]) => [
    name,
    { dtype: 'F32', shape, data_offsets: [end, (end += 4 * sizeOf(shape))] },
  ]);
  const json = Buffer.from(JSON.stringify({ __metadata__: metadata, ...Object.fromEntries(entries) }));
  const header = Buffer.alloc(8 + Math.ceil(json.length / 8) * 8, ' ');
  header.writeBigUInt64LE(BigInt(header.length - 8));
  json.copy(header, 8);

  const draft = `${file}.incomplete`;
  const descriptor = openSync(draft, 'w');
  try {
    writeFileSync(descriptor, header);
    for (const tensor of tensors.values()) {
      const values = tensor.values();
      for (const part of values instanceof Float32Array ? [values] : values) writeFileSync(descriptor, part);
    }
    fsyncSync(descriptor);
    renameSync(draft, file);
  } finally {
    closeSync(descriptor);
    rmSync(draft, { force: true });
  }
}
