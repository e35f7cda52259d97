// export.json: the format of an export, and each of its files with its checksum.
import { UserError } from '@birte/platform';

/** Raise this when a stage, a feed or an op changes so that an older birte would misread an export. */
export const FORMAT = 1;
export const MANIFEST_FILE = 'export.json';
export const WEIGHTS_FILE = 'weights.bin';

export interface Digest {
  bytes: number;
  sha256: string;
}

export interface Manifest {
  format: number;
  precision: 'fp32' | 'int8';
  files: Record<string, Digest>;
}

const GRAPH = '.onnx';
export const graphFile = (stage: string): string => stage + GRAPH;

export function stagesOf({ files }: Manifest): string[] {
  return Object.keys(files).flatMap((file) => (file.endsWith(GRAPH) ? [file.slice(0, -GRAPH.length)] : []));
}

/** `place` is the export's folder or URL. */
export function damaged(place: string, fault: string): UserError {
  return new UserError(`The export ${place} is damaged: ${fault}. Copy it anew, or export the model again.`);
}

const isEntry = ([name, digest]: [string, Digest | null]): boolean =>
  /^\w[\w.-]*$/.test(name) && Number.isInteger(digest?.bytes) && typeof digest?.sha256 === 'string';

export function parseManifest(text: string, place: string): Manifest {
  let manifest: Partial<Manifest> | null;
  try {
    manifest = JSON.parse(text);
  } catch {
    throw damaged(place, `${MANIFEST_FILE} is not JSON`);
  }
  const { format, files } = manifest ?? {};
  if (Number.isInteger(format) && format! > FORMAT)
    throw new UserError(
      `The export ${place} has format ${format}, and this birte reads up to ${FORMAT}. Upgrade birte.`,
    );
  const isWhole =
    format === FORMAT &&
    ['model.json', WEIGHTS_FILE, graphFile('encoder')].every((file) => files?.[file]) &&
    Object.entries(files!).every(isEntry);
  if (!isWhole) throw damaged(place, `${MANIFEST_FILE} does not give its format and its files`);
  return manifest as Manifest;
}

export function checkFile({ files }: Manifest, name: string, found: Digest, place: string): void {
  const { bytes, sha256 } = files[name];
  if (found.bytes !== bytes)
    throw damaged(place, `${name} has ${found.bytes} bytes, and should have ${bytes}`);
  if (found.sha256 !== sha256) throw damaged(place, `${name} does not match its checksum`);
}
