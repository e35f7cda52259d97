import { type Cell, columnGroups, deviationText, type Grid, type Row, type Table } from '../table';

const PACKAGES = 'booktabs,graphicx,longtable';
/** A longer grid may not fit on a page, so it is set as a longtable and does not float. */
const MOST_FLOATING_ROWS = 40;

const symbols: Record<string, string> = {
  '\\': '\\textbackslash{}',
  '~': '\\textasciitilde{}',
  '^': '\\textasciicircum{}',
  '<': '\\textless{}',
  '>': '\\textgreater{}',
  '|': '\\textbar{}',
  // At the start of a row, these would be read as arguments of the \\ before it.
  '[': '{[}',
  ']': '{]}',
  '*': '{*}',
  '`': '{`}',
  '–': '\\textendash{}',
  '−': '$-$',
  '±': '$\\pm$',
  '≥': '$\\geq$',
  '↑': '$\\uparrow$',
  '†': '\\dag{}',
  '‡': '\\ddag{}',
  '§': '\\S{}',
};

function escape(text: string): string {
  return text
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .replace(
      /./gu,
      (character) => symbols[character] ?? ('&%$#_{}'.includes(character) ? `\\${character}` : character),
    )
    .replace(/-(?=-)/g, '-{}');
}

function cellText(cell: Cell | null): string {
  if (!cell) return '';
  const text = cell.best ? `\\textbf{${escape(cell.text)}}` : escape(cell.text);
  const after = deviationText(cell) + (cell.marks ?? '');
  return after ? `${text}{\\scriptsize\\,${escape(after)}}` : text;
}

function rowText({ labels, cells, quoted }: Row): string {
  const fields = [...labels.map(escape), ...cells.map(cellText)];
  return `${fields.map((field) => (quoted && field ? `\\textit{${field}}` : field)).join(' & ')} \\\\`;
}

function headLines({ labels, columns }: Grid): string[] {
  const groups = columnGroups(columns);
  let last = labels.length;
  const rules = groups.map(({ group, span }) => {
    last += span;
    return group && `\\cmidrule(lr){${last - span + 1}-${last}}`;
  });
  const spans = groups.map(({ group, span }) => `\\multicolumn{${span}}{c}{${escape(group)}}`);
  const upper = [`${[...labels.map(() => ''), ...spans].join(' & ')} \\\\`, rules.join('')];
  const names = [...labels, ...columns.map(({ name }) => name)].map(escape);
  return [
    '\\toprule',
    ...(groups.some(({ group }) => group) ? upper : []),
    `${names.join(' & ')} \\\\`,
    '\\midrule',
  ];
}

function gridText(grid: Grid, caption: string, notes: string[]): string {
  const { labels, columns, rows } = grid;
  const layout = `{${'l'.repeat(labels.length)}${'c'.repeat(columns.length)}}`;
  // A rule parts the measured rows from a run of quoted ones.
  const body = rows.flatMap((row, index) => {
    const startsQuoted =
      index > 0 && !rows[index - 1].quoted && row.quoted && rows.slice(index).every((r) => r.quoted);
    return startsQuoted && row.labels[0] !== rows[index - 1].labels[0]
      ? ['\\midrule', rowText(row)]
      : [rowText(row)];
  });
  const footer =
    notes.length > 0
      ? [`\\par\\smallskip{\\footnotesize\\raggedright ${notes.map(escape).join('\n')}\\par}`]
      : [];
  const lines =
    rows.length > MOST_FLOATING_ROWS
      ? [
          `{\\scriptsize\\setlength{\\tabcolsep}{3pt}\\begin{longtable}${layout}`,
          `${caption} \\\\`,
          ...[...headLines(grid), '\\endfirsthead', ...headLines(grid), '\\endhead', ...body, '\\bottomrule'],
          '\\end{longtable}}',
          ...footer,
        ]
      : [
          '\\begin{table*}[tp]',
          '\\centering\\small\\setlength{\\tabcolsep}{4pt}',
          `${caption}\\smallskip`,
          '\\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{%',
          ...[`\\begin{tabular}${layout}`, ...headLines(grid), ...body, '\\bottomrule', '\\end{tabular}}'],
          ...footer,
          '\\end{table*}',
        ];
  return lines.join('\n');
}

/** Floats to paste into a paper, which numbers them itself. */
export function toLatex({ id, title, grids, notes, commands }: Table, label: string): string {
  const floats = grids.map((grid, index) => {
    const caption = escape(`${title}${grid.title ? `: ${grid.title}` : ''} (${label}).`);
    const anchor = `\\label{tab:${id}${index > 0 ? `-${index + 1}` : ''}}`;
    return gridText(grid, `\\caption{${caption}}${anchor}`, index === grids.length - 1 ? notes : []);
  });
  const comments = [
    `Needs \\usepackage{${PACKAGES}}.`,
    ...(/[^\0-\u017f]/.test(floats.join(''))
      ? ['Some names need XeLaTeX or LuaLaTeX, and a font that has them.']
      : []),
    ...commands.map((command) => `To fill the gaps: ${command}`),
  ];
  return `${[...comments.map((line) => `% ${line.replace(/\p{Cc}/gu, ' ')}`), ...floats].join('\n')}\n`;
}

/** A document that shows all the tables of a folder, under the numbers that they have in the paper. */
export function latexDocument(tables: Table[]): string {
  const lines = [
    '\\documentclass{article}',
    '\\usepackage[a4paper,landscape,margin=15mm]{geometry}',
    `\\usepackage{${PACKAGES}}`,
    '\\makeatletter',
    '\\setlength{\\@fptop}{0pt}',
    '\\begin{document}',
    ...tables.map(({ id, number }) => {
      const name = number ? `\\def\\fnum@table{${number}}` : '\\def\\fnum@table{Table}';
      return `${name}\\input{${id}}\\clearpage`;
    }),
    '\\end{document}',
  ];
  return `${lines.join('\n')}\n`;
}
