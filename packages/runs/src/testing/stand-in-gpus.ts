import { mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** A PATH whose nvidia-smi lists four cards that do not exist. */
export function pathWithFourGpus(folder) {
  const lines = [0, 1, 2, 3].map((index) => `echo "${index}, GPU-card${index}, Stand-in"`);
  mkdirSync(join(folder, 'bin'));
  writeFileSync(join(folder, 'bin', 'nvidia-smi'), ['#!/bin/sh', ...lines, ''].join('\n'), { mode: 0o755 });
  return join(folder, 'bin') + delimiter + process.env.PATH;
}
