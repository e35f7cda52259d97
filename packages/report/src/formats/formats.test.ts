import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { evaluate } from '@birte/metrics';
import { scratchFolder } from '@birte/platform/testing/scratch';
import { describe, expect, it } from 'vitest';
import { buildReport } from '../report.ts';
import { datasetRef, madeUpPredictions, madeUpRun } from '../testing/made-up-runs.ts';
import { program } from '../testing/programs.ts';
import { awkward, awkwardInput, linesOf } from '../testing/read-report.ts';
import { writeReport } from '../write-report.ts';

const report = buildReport(awkwardInput());
const { folder } = report.editions[1];
const file = (name) => report.files.get(`${folder}/${name}`);

describe("users' names stay text", () => {
  it('in folder names', () => {
    expect(folder).toBe('quick-my-data-script-50-s-csv');
  });

  it('in Markdown', () => {
    expect(file('relations.md')).toContain('| =cmd\\_&lt;script>%\\| | 1 |');
    expect(file('relations.md')).toContain('| \\[a\\]\\\\b{\\$\\#\\~^}\\*\\`-- | 1 |');
    const rows = file('table-4.md').match(/^\|.*/gm);
    expect(new Set(rows.map((row) => row.split(/(?<!\\)\|/).length)).size).toBe(1);
  });

  it('in CSV, where none starts a formula', () => {
    const lines = linesOf(report, `${folder}/relations.csv`, { column: 'Gold' });
    expect(lines.map(({ relation }) => relation).sort()).toEqual([
      `'${awkward.relations[0]}`,
      awkward.relations[1],
      'is',
      awkward.relations[2],
    ]);
    expect(lines[0].dataset).toBe(`'${awkward.dataset}`);
  });

  it('in the command that fills a table', () => {
    const command = /^ {4}birte (.*)/m.exec(file('table-4.md'))[1];
    const words = execFileSync('sh', ['-c', `printf '%s\\n' ${command}`], { encoding: 'utf8' });
    expect(words).toBe(`sweep\n--tables=4\n--profile=quick\n--dataset=/data/${awkward.dataset}\n`);
  });

  it('in LaTeX', () => {
    expect(file('relations.tex')).toContain('\n=cmd\\_\\textless{}script\\textgreater{}\\%\\textbar{} & 1 &');
    expect(file('relations.tex')).toContain(
      '\n{[}a{]}\\textbackslash{}b\\{\\$\\#\\textasciitilde{}\\textasciicircum{}\\}{*}{`}-{}- & 1 &',
    );
  });
});

describe('the LaTeX', () => {
  it('cuts a long table into pages, and loses no row', () => {
    const test = evaluate(madeUpPredictions(400, 70, ['s2o'], 1), 'exact', []);
    const text = buildReport({ runs: [madeUpRun({}, datasetRef('webnlg'), test)] }).files.get(
      'relations.tex',
    );
    expect(text.match(/begin\{table\*\}/g)).toHaveLength(3);
    expect(new Set(text.match(/^\/made\S+/gm)).size).toBe(70);
  });

  it.for(['', folder])('compiles in the folder "%s"', async (subfolder, context) => {
    const pdflatex = program(context, ['pdflatex']);
    const out = scratchFolder();
    await writeReport(report, out);
    const cwd = join(out, subfolder);
    // Draft mode typesets everything, but spares the making of bitmap fonts.
    execFileSync(pdflatex, ['-interaction=nonstopmode', '-halt-on-error', '-draftmode', 'all-tables.tex'], {
      cwd,
    });
    expect(readFileSync(join(cwd, 'all-tables.aux'), 'utf8')).toContain('tab:table-7');
    expect(readFileSync(join(cwd, 'all-tables.log'), 'utf8')).not.toMatch(/Overfull|too large/);
  });
});
