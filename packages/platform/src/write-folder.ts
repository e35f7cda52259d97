// A folder's new files are made in a draft inside it, so that a failure leaves the folder as it was.
import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { onExit } from 'signal-exit';
import { messageOf, UserError } from './user-error.ts';

const DRAFT = '.draft-';

export interface FolderKind {
  /** For messages, such as `export`. */
  name: string;
  /** Matches the name of each file that such a folder may have. */
  files: RegExp;
  /** The file that every such folder has. */
  marker: string;
}

/** Hidden files, such as a repository's, stay where they are. */
const visibleFiles = (folder: string): string[] =>
  readdirSync(folder).filter((name) => !name.startsWith('.'));

/** Throws unless the folder is new, empty or an earlier one of this kind. */
export function checkReplaceable(out: string, { name, files, marker }: FolderKind): void {
  try {
    const names = existsSync(out) ? visibleFiles(out) : [];
    const foreign =
      names.find((each) => !files.test(each)) ?? (names.includes(marker) ? undefined : names[0]);
    if (foreign)
      throw new Error(
        `it holds ${foreign}. Name a folder that is new or empty, or holds only an earlier ${name}`,
      );
  } catch (error) {
    throw new UserError(`Cannot write the ${name} to ${out}: ${messageOf(error)}.`);
  }
}

function makeDraft(out: string): string {
  try {
    mkdirSync(out, { recursive: true });
    for (const name of readdirSync(out))
      if (name.startsWith(DRAFT)) rmSync(join(out, name), { recursive: true });
    return mkdtempSync(join(out, DRAFT));
  } catch (error) {
    throw new UserError(`Cannot write to ${out}: ${messageOf(error)}.`);
  }
}

/** Replaces the folder's files with those that `fill` writes. */
export async function writeFolder<Result>(
  out: string,
  kind: FolderKind,
  fill: (draft: string) => Promise<Result>,
): Promise<Result> {
  checkReplaceable(out, kind);
  const isNew = !existsSync(out);
  const draft = makeDraft(out);
  const cleanUp = (): void => {
    rmSync(draft, { recursive: true, force: true });
    if (isNew && readdirSync(out).length === 0) rmdirSync(out);
  };
  const stopWatching = onExit(cleanUp);
  try {
    const result = await fill(draft);
    const names = readdirSync(draft).sort((a, b) => Number(b === kind.marker) - Number(a === kind.marker));
    for (const name of names) renameSync(join(draft, name), join(out, name));
    for (const name of visibleFiles(out))
      if (kind.files.test(name) && !names.includes(name)) rmSync(join(out, name));
    return result;
  } finally {
    cleanUp();
    stopWatching();
  }
}
