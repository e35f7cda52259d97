// Real runs that take about as long as starting TensorFlow, and the processes that train them.
import { mkdirSync, readdirSync, readFileSync, readlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const people = ['Mira Tesk', 'Odo Brandt', 'Ila Venn', 'Ruben Sole'];
const places = ['Dorn', 'Vell', 'Arland'];

/** Writes a synthetic dataset into the folder, and gives the flags of a tiny model of it. */
export function tinyRunFlags(folder: string): string[] {
  const records = people.flatMap((person) =>
    places.flatMap((place) => [
      { text: `${person} lives in ${place} .`, triple_list: [[person, 'livesIn', place]] },
      { text: `${place} honours ${person} .`, triple_list: [[place, 'honours', person]] },
    ]),
  );
  mkdirSync(folder, { recursive: true });
  const splits = { train: records.slice(0, 16), dev: records.slice(12, 18), test: records.slice(14) };
  for (const [name, split] of Object.entries(splits))
    writeFileSync(join(folder, `${name}.json`), JSON.stringify(split));
  const settings = [
    'encoder.width=16',
    'encoder.embedding=16',
    'encoder.layers=1',
    'train.batchSize=4',
    'encoder.dropout=0',
    'train.relationWeight=1',
    'train.learningRate=0.3',
  ];
  return [`--dataset=${folder}`, '--profile=quick', ...settings.map((setting) => `--set=${setting}`)];
}

function pidsWhere(test: (folder: string) => boolean): number[] {
  return readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .filter((pid) => {
      try {
        return test(`/proc/${pid}`);
      } catch {
        // It has just ended, or is another user's.
        return false;
      }
    })
    .map(Number);
}

/** The training children of the commands that were started with this home, orphans included. */
export function childrenOf(home: string): number[] {
  return pidsWhere(
    (folder) =>
      readFileSync(`${folder}/cmdline`, 'utf8').includes('train-child') &&
      readFileSync(`${folder}/environ`, 'utf8').includes(`BIRTE_HOME=${home}\0`),
  );
}

/** The home's private Redis. */
export function redisOf(home: string): number[] {
  return pidsWhere((folder) => readlinkSync(`${folder}/cwd`) === join(home, 'redis'));
}

export function killNow(pids: number[], signal: NodeJS.Signals = 'SIGKILL'): void {
  for (const pid of pids) {
    try {
      process.kill(pid, signal);
    } catch {
      // It ended by itself meanwhile.
    }
  }
}
