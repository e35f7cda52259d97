import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type FolderKind, writeFolder } from '@birte/platform';
import { digestOf } from '../node.ts';
import { FORMAT, type Manifest, MANIFEST_FILE } from '../reading/manifest.ts';

const EXPORT: FolderKind = {
  name: 'export',
  files: /^((export|model|tokenizer)\.json|weights\.bin|.+\.onnx)$/,
  marker: MANIFEST_FILE,
};

/** JSON is written with no line ends, which Git or an upload might change. */
export function writeJson(folder: string, name: string, value: unknown): void {
  writeFileSync(join(folder, name), JSON.stringify(value));
}

/** Replaces any export in `out` with the files that `fill` writes, and their manifest. Returns the bytes of all. */
export function writeExport(
  out: string,
  precision: Manifest['precision'],
  fill: (draft: string) => Promise<void>,
): Promise<number> {
  return writeFolder(out, EXPORT, async (draft) => {
    await fill(draft);
    const files: Manifest['files'] = {};
    for (const name of readdirSync(draft).sort()) files[name] = await digestOf(join(draft, name));
    writeJson(draft, MANIFEST_FILE, { format: FORMAT, precision, files } satisfies Manifest);
    return [await digestOf(join(draft, MANIFEST_FILE)), ...Object.values(files)].reduce(
      (sum, { bytes }) => sum + bytes,
      0,
    );
  });
}
