import { existsSync, mkdirSync, readdirSync, readFileSync, rmdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { messageOf, UserError, writeOutput } from '@birte/platform';
import type { Report } from './report.ts';

/** Lists the files of the last report, a path a line. */
const LIST = '.report-files';
const OUR_PATH = /^([\p{L}\p{N}-]+\/)?[a-z\d-]+\.(md|tex|csv|svg)$/u;

/** An earlier report's file that this one lacks would pass for a current result. Other files stay. */
function removeOutdated(folder: string, files: Report['files']): void {
  const list = join(folder, LIST);
  const earlier = existsSync(list) ? readFileSync(list, 'utf8').split(/\r?\n/) : [];
  for (const path of earlier.filter((name) => OUR_PATH.test(name) && !files.has(name))) {
    rmSync(join(folder, path), { force: true });
    const parent = join(folder, dirname(path));
    if (existsSync(parent) && readdirSync(parent).length === 0) rmdirSync(parent);
  }
}

/** Each file is written whole or not at all. */
export async function writeReport({ files }: Report, folder: string): Promise<void> {
  try {
    mkdirSync(folder, { recursive: true });
    removeOutdated(folder, files);
    await writeOutput(join(folder, LIST), `${[...files.keys()].join('\n')}\n`);
    for (const [path, text] of files) await writeOutput(join(folder, path), text);
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw new UserError(
      `Cannot write the report to ${folder}: ${messageOf(error)}. Choose a folder with --out.`,
    );
  }
}
