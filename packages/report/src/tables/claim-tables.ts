import { type Claim, claims, rowName } from '@birte/experiments';
import { type Comparison, type Family, judge, type Verdict } from '../comparisons.ts';
import type { Edition } from '../edition.ts';
import { measureNames } from '../measures.ts';
import type { Cell, Row, Table } from '../table.ts';
import { legendNotes, marksOf } from './cells.ts';
import { fillCommands } from './commands.ts';

const METHOD =
  "Each comparison is a two-sided t test, at 0.05 after Holm's correction for all the comparisons on its dataset. " +
  "It covers the variation between seeds, and for F1 and recall, where the runs' predictions are at hand, the " +
  'choice of test sentences too.';
const UNTESTED = 'A test needs two seeds on each side, and some spread between them.';

function verdictCell(verdict: Verdict, comparisons: Comparison[], detail = ''): Cell {
  return {
    text: verdict + detail,
    verdict: verdict === 'held' || verdict === 'reversed' ? verdict : undefined,
    marks: marksOf(
      comparisons.flatMap(({ sides }) => sides),
      Math.min(...comparisons.flatMap(({ n }) => n)),
    ),
  };
}

function claimCell(claim: Claim, family: Family): Cell | null {
  const judged = judge(claim, family);
  if (!judged) return null;
  const { verdict, count } = judged;
  const total = claim.comparisons.length;
  const isPartial = count > 0 && count < total;
  const detail = isPartial
    ? ` (${count} of ${total}${verdict === 'reversed' || verdict === 'ruled out' ? '' : ' held'})`
    : '';
  const comparisons = family.comparisons.filter((one) => one.claim === claim);
  return verdictCell(verdict, comparisons, detail);
}

export function verdictTable(edition: Edition, families: Family[]): Table {
  const rows = claims.map((claim) => ({
    labels: [claim.statement],
    cells: families.map((family) => claimCell(claim, family)),
  }));
  const grids = [
    {
      labels: ['Claim'],
      columns: families.map(({ title }) => ({ group: '', name: title, dataset: title })),
      rows,
    },
  ];
  const encoders = families.flatMap(({ comparisons }) =>
    comparisons.flatMap(({ sides }) => sides.map(({ setup }) => setup.encoder)),
  );
  return {
    id: 'verdicts',
    title: "Verdicts on the paper's claims",
    grids,
    notes: [
      `The verdicts are for this profile and its encoders (${[...new Set(encoders)].join(', ')}). The paper drew ` +
        'its conclusions with BERT.',
      'A claim held if all of its comparisons did, and is reversed if any came out the other way. It is ' +
        "ruled out if an interval excludes an effect of the paper's size, though a smaller one may be real. " +
        'Inconclusive means too few seeds or sentences to tell.',
      `${METHOD} ${UNTESTED}`,
      ...legendNotes(grids),
    ],
    commands: fillCommands(edition, ['2', '4', '7']),
  };
}

function signedCell(value: number | null | undefined, digits = 2): Cell | null {
  if (value === null || value === undefined) return null;
  return { text: `${value < 0 ? '−' : '+'}${Math.abs(value).toFixed(digits)}`, value };
}

function probabilityCell(p: number | null | undefined): Cell | null {
  if (p === null || p === undefined) return null;
  return { text: p < 0.001 ? '<0.001' : p.toFixed(3), value: p };
}

/** A variant from a grid file comes with no claim. */
const OWN_VERDICTS: Partial<Record<Verdict, string>> = { held: 'better', reversed: 'worse' };

function differenceRow(comparison: Comparison): Row {
  const { claim, sides, n, mean, test, correctedP, verdict, published, coversSentences } = comparison;
  const encoders = new Set(sides.map(({ setup }) => setup.encoder));
  return {
    labels: [sides.map(rowName).join(' − '), measureNames[claim.measure], [...encoders].join(', ')],
    cells: [
      signedCell(mean),
      { text: n.join(', ') },
      { text: coversSentences ? 'seeds, sentences' : 'seeds' },
      signedCell(test?.low),
      signedCell(test?.high),
      probabilityCell(test?.p),
      probabilityCell(correctedP),
      {
        ...verdictCell(verdict, [comparison]),
        ...(sides[0].runs[0].variantSettings && { text: OWN_VERDICTS[verdict] ?? verdict }),
      },
      signedCell(published, 1),
    ],
  };
}

export function differenceTable({ own }: Edition, families: Family[]): Table {
  const columns = [
    ['Measured', 'Difference'],
    ['Measured', 'Seeds'],
    ['95% interval', 'Over'],
    ['95% interval', 'Low'],
    ['95% interval', 'High'],
    ['p', 'Raw'],
    ['p', 'Holm'],
    ['', 'Claim'],
    ...(own ? [] : [['Quoted', 'Difference']]),
  ].map(([group, name]) => ({ group, name }));
  const grids = families.map(({ title, comparisons }) => ({
    title,
    labels: ['Comparison', 'Measure', 'Encoder'],
    columns,
    rows: comparisons
      .map(differenceRow)
      .map((row) => ({ ...row, cells: row.cells.slice(0, columns.length) })),
  }));
  return {
    id: 'differences',
    title: 'Differences and their tests',
    grids,
    notes: [
      `Differences are in percentage points. Share is Table 6's, where lower is better. ${METHOD}`,
      `The intervals are not corrected, so one can exclude zero while its verdict is inconclusive. ${UNTESTED}`,
      ...(own ? [] : ["Quoted is the difference between the paper's figures, with the paper's encoders."]),
      ...legendNotes(grids),
    ],
    commands: [],
  };
}
