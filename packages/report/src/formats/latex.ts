import { type Cell, columnGroups, deviationText, type Grid, type Row, type Table } from '../table.ts';

const PACKAGES = 'booktabs,graphicx';
/** A longer grid may not fit on a page, so it is cut into several floats. */
const ROWS_A_PAGE = 32;

/** All but Latin letters and common punctuation. */
const BEYOND_PDFLATEX = /[^\n -\u017f\u2013\u2014\u2018\u2019\u201c\u201d]/gu;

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
  '†': '$\\dagger$',
  '‡': '$\\ddagger$',
  '§': '$\\mathsection$',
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
  const rules = groups.map(
    ({ group, start, span }) =>
      group && `\\cmidrule(lr){${labels.length + start + 1}-${labels.length + start + span}}`,
  );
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
  // Where all the quoted rows come last, a rule parts them from the measured ones.
  const firstQuoted = rows.findIndex(({ quoted }) => quoted);
  const body = rows.map(rowText);
  if (firstQuoted > 0 && rows.slice(firstQuoted).every(({ quoted }) => quoted))
    body.splice(firstQuoted, 0, '\\midrule');
  const footer =
    notes.length > 0
      ? [`\\par\\smallskip{\\footnotesize\\raggedright ${notes.map(escape).join('\n')}\\par}`]
      : [];
  return [
    '\\begin{table*}[tp]',
    '\\centering\\small\\setlength{\\tabcolsep}{4pt}',
    `${caption}\\smallskip`,
    '\\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{%',
    ...[`\\begin{tabular}${layout}`, ...headLines(grid), ...body, '\\bottomrule', '\\end{tabular}}'],
    ...footer,
    '\\end{table*}',
  ].join('\n');
}

function pagesOf(grid: Grid): (Grid & { isContinued: boolean })[] {
  return Array.from({ length: Math.ceil(grid.rows.length / ROWS_A_PAGE) }, (_, page) => ({
    ...grid,
    rows: grid.rows.slice(page * ROWS_A_PAGE, (page + 1) * ROWS_A_PAGE),
    isContinued: page > 0,
  }));
}

/** Floats to paste into a paper, which numbers them itself. */
export function toLatex({ id, title, grids, notes, commands }: Table, label: string): string {
  const floats = grids.flatMap(pagesOf).map((grid, index, pages) => {
    const caption = escape(
      `${title}${grid.title ? `: ${grid.title}` : ''} (${label})${grid.isContinued ? ', continued' : ''}.`,
    );
    const anchor = `\\label{tab:${id}${index > 0 ? `-${index + 1}` : ''}}`;
    const float = gridText(grid, `\\caption{${caption}}${anchor}`, index === pages.length - 1 ? notes : []);
    // LaTeX can hold back only so many floats.
    return grid.isContinued ? `\\clearpage\n${float}` : float;
  });
  const comments = [
    `Needs \\usepackage{${PACKAGES}}.`,
    ...(floats.join('').match(BEYOND_PDFLATEX)
      ? ['Some names need XeLaTeX or LuaLaTeX, and a font that has them.']
      : []),
    ...commands.map((command) => `To fill the gaps: ${command}`),
  ];
  return `${[...comments.map((line) => `% ${line.replace(/\p{Cc}/gu, ' ')}`), ...floats].join('\n')}\n`;
}

/** Lets pdfLaTeX through text that it has no font for, by printing code points. Other engines need none of it. */
function fallbacks(text: string): string[] {
  if (!/[^\n -~]/.test(text)) return [];
  const codes = [...new Set(text.match(BEYOND_PDFLATEX))].map((character) =>
    character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0'),
  );
  const declarations = codes.map((code) => `\\DeclareUnicodeCharacter{${code}}{{[}U+${code}]}`);
  return ['\\ifdefined\\Umathchar\\else', '\\usepackage[T1]{fontenc}', ...declarations, '\\fi'];
}

/** A document that shows all the tables of a folder, under the numbers that they have in the paper. */
export function latexDocument(tables: Table[], label: string): string {
  const lines = [
    '\\documentclass{article}',
    '\\usepackage[a4paper,landscape,margin=15mm]{geometry}',
    `\\usepackage{${PACKAGES}}`,
    ...fallbacks(tables.map((table) => toLatex(table, label)).join('')),
    '\\makeatletter',
    '\\setlength{\\@fptop}{0pt}',
    '\\begin{document}',
    ...tables.map(({ id, number }) => `\\def\\fnum@table{${number ?? 'Table'}}\\input{${id}}\\clearpage`),
    '\\end{document}',
  ];
  return `${lines.join('\n')}\n`;
}
