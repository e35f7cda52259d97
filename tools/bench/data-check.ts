// Times `birte data check` on ten times the size of NYT: 560,000 sentences of its length, indented as its
// files are. Run it with `node tools/bench/data-check.ts [sentences]`.
import { spawnSync } from 'node:child_process';
import { appendFileSync, mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { commandPath } from '@birte/platform';
import { generateSample } from '../sample/generate.ts';
import { timed } from './timed.ts';

const sentences = Number(process.argv[2] ?? 560_000);
const BATCH = 10_000;
const FILLER = ' Officials would not say on Monday , or at any time since , what that might mean .';
const REPORT_MEMORY =
  'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

function writeCorpus(file: string): void {
  const { train } = generateSample();
  for (let from = 0; from < sentences; from += BATCH) {
    const records = Array.from({ length: Math.min(BATCH, sentences - from) }, (_, index) => {
      const { text, triples } = train[(from + index) % train.length];
      const triple_list = triples.map(({ subject, relation, object }) => [
        subject.text,
        relation,
        object.text,
      ]);
      return { text: `${from + index} : ${text}${FILLER}`, triple_list };
    });
    appendFileSync(file, (from === 0 ? '[' : ',') + JSON.stringify(records, null, 4).slice(1, -1));
  }
  appendFileSync(file, ']');
}

const folder = mkdtempSync(join(tmpdir(), 'birte-bench-'));
try {
  const file = join(folder, 'corpus.json');
  writeCorpus(file);
  const birte = commandPath;
  spawnSync(process.execPath, [birte, '--version']);
  const [seconds, { status, stdout, stderr }] = await timed(() =>
    spawnSync(process.execPath, ['--import', REPORT_MEMORY, birte, 'data', 'check', file, '--json'], {
      encoding: 'utf8',
    }),
  );
  if (status !== 0) throw new Error(stderr);
  const report = JSON.parse(stdout) as { sentences: number; triples: number; words: { mean: number } };
  console.log(
    `data check: ${report.sentences} sentences of ${report.words.mean.toFixed(0)} words, ${report.triples} triples, ` +
      `${(statSync(file).size / 1e6).toFixed(0)} MB: ${seconds.toFixed(1)} s, ${(Number(stderr) / 1e3).toFixed(0)} MB at peak`,
  );
} finally {
  rmSync(folder, { recursive: true });
}
