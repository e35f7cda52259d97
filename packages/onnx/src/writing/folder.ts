// An export is made in a draft inside its folder, so that one which fails leaves the folder as it was.
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { messageOf, UserError } from '@birte/platform';
import { onExit } from 'signal-exit';
import { digestOf } from '../node.ts';
import { FORMAT, type Manifest, MANIFEST_FILE } from '../reading/manifest.ts';

const DRAFT = '.draft-';

/** Of the files that an export may have. */
const NAMES = /^((export|model|tokenizer)\.json|weights\.bin|.+\.onnx)$/;

/** Hidden files, such as a repository's, stay where they are. */
const visibleFiles = (folder: string): string[] =>
  readdirSync(folder).filter((name) => !name.startsWith('.'));

function makeDraft(out: string): string {
  try {
    mkdirSync(out, { recursive: true });
    const names = visibleFiles(out);
    const foreign =
      names.find((name) => !NAMES.test(name)) ?? (names.includes(MANIFEST_FILE) ? undefined : names[0]);
    if (foreign)
      throw new Error(
        `it holds ${foreign}. Name a folder that is new or empty, or holds only an earlier export`,
      );
    for (const name of readdirSync(out))
      if (name.startsWith(DRAFT)) rmSync(join(out, name), { recursive: true });
    return mkdtempSync(join(out, DRAFT));
  } catch (error) {
    throw new UserError(`Cannot export to ${out}: ${messageOf(error)}.`);
  }
}

/** JSON is written with no line ends, which Git or an upload might change. */
export function writeJson(folder: string, name: string, value: unknown): void {
  writeFileSync(join(folder, name), JSON.stringify(value));
}

/** Replaces any export in `out` with the files that `fill` writes, and their manifest. Returns the bytes of all. */
export async function writeFolder(
  out: string,
  precision: Manifest['precision'],
  fill: (draft: string) => Promise<void>,
): Promise<number> {
  const isNew = !existsSync(out);
  const draft = makeDraft(out);
  const cleanUp = (): void => {
    rmSync(draft, { recursive: true, force: true });
    if (isNew && readdirSync(out).length === 0) rmdirSync(out);
  };
  const stopWatching = onExit(cleanUp);
  try {
    await fill(draft);
    const files: Manifest['files'] = {};
    for (const name of readdirSync(draft).sort()) files[name] = await digestOf(join(draft, name));
    writeJson(draft, MANIFEST_FILE, { format: FORMAT, precision, files } satisfies Manifest);
    const all: Manifest['files'] = { [MANIFEST_FILE]: await digestOf(join(draft, MANIFEST_FILE)), ...files };

    for (const name of visibleFiles(out)) if (NAMES.test(name) && !all[name]) rmSync(join(out, name));
    for (const name of Object.keys(all)) renameSync(join(draft, name), join(out, name));
    return Object.values(all).reduce((sum, { bytes }) => sum + bytes, 0);
  } finally {
    cleanUp();
    stopWatching();
  }
}
