import { evaluate } from '@birte/metrics';
import { parse } from 'csv-parse/sync';
import { datasetRef, madeUpRun, prediction } from './made-up-runs.ts';

/** The lines of one of a report's CSV files that have the given fields. */
export function linesOf(report, path, wanted = {}) {
  const lines = parse(report.files.get(path), { columns: true });
  return lines.filter((line) => Object.entries(wanted).every(([key, value]) => line[key] === value));
}

/** The measured values of a table that are not empty, by `model / column`. */
export function valuesOf(report, path, wanted = {}) {
  const lines = linesOf(report, path, { source: 'measured', ...wanted }).filter(({ value }) => value !== '');
  return Object.fromEntries(
    lines.map(({ model, direction, column, value }) => [
      [model, direction, column].filter(Boolean).join(' / '),
      Number.isNaN(Number(value)) ? value : Math.round(10 * value) / 10,
    ]),
  );
}

export const awkward = {
  dataset: "=my_data|<script>50%'s &.csv",
  text: '=SUM(A1) <script>alert(1)</script> owns 50%_of | Tesk & Co',
  relations: ['=cmd_<script>%|', '[a]\\b{$#~^}*`--', '位于 łą😀'],
};

/** Runs on a dataset whose names and text are full of characters that mean something to some format. */
export function awkwardInput() {
  const { dataset, text, relations } = awkward;
  const gold = relations.map((relation) => ['=SUM(A1)', relation, 'Tesk & Co']);
  const predictions = new Map();
  const runs = ['full', 'BIO'].flatMap((variant) =>
    [1, 2].map((seed) => {
      const found = [...gold.slice(0, seed), ['<script>alert(1)</script>', relations[0], 'owns']];
      const made = [
        prediction(text, gold, found, { s2o: ['=SUM(A1)'] }),
        prediction('Orlo', [['Orlo', 'is', 'Vell']], []),
      ];
      const run = madeUpRun({ variant, seed }, datasetRef(dataset), evaluate(made, 'exact', []));
      predictions.set(run.runId, made);
      return run;
    }),
  );
  return { runs, predictionsOf: (runId) => predictions.get(runId) };
}
