import { Readable } from 'node:stream';
import { stringify } from 'csv-stringify/sync';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { readTextRecords } from '../index.ts';
import { fileWith } from '../testing/files.ts';
import { read } from '../testing/tools.ts';

const header = 'text,subject,relation,object';
const [first, second] = ['Ida runs Pavo.,Ida,runs,Pavo', 'Ulf runs Lorm.,Ulf,runs,Lorm'];
const markdown = (row) => `| ${row.replaceAll(',', ' | ')} |`;

test.for([
  ['a separator in a quoted header cell', `"Page, line",${header},notes\n1,${first},ok\n2,${second},ok`],
  [
    'a line break in a quoted header cell',
    `Labels\n"Page\nnumber";${`${header}\n1,${first}\n2,${second}`.replaceAll(',', ';')}`,
  ],
  [
    'a second header in another order',
    `${header}\n${first}\n\ufeff"object",relation,subject,note,sentence\nLorm,runs,Ulf,,Ulf runs Lorm.`,
  ],
  [
    'Markdown',
    [
      '# Labels',
      '',
      markdown('**Text**,subject,relation,object'),
      '|:--|--:|:-:|-|',
      markdown(first),
      markdown(second),
    ].join('\n'),
  ],
  [
    'a rule from a database',
    [
      header.replaceAll(',', ' | '),
      '-----+-----+---',
      ...[first, second].map((row) => row.replaceAll(',', '|')),
    ].join('\n'),
  ],
  ['a code fence around it', ['```csv', header, first, second, '```'].join('\n')],
  ['notes of several lines', `${header},notes\n${first},"sure,\nsays Bo"\n${second},`],
  [
    'prose between two Markdown tables',
    [first, second].map((row) => `${markdown(header)}\n|-|-|-|-|\n${markdown(row)}\n\nChecked.\n`).join('\n'),
  ],
  ['CR line ends', [header, first, second].join('\r')],
  [
    "Excel's Unicode text",
    Buffer.from(`\ufeff${[header, first, second].join('\r\n').replaceAll(',', '\t')}`, 'utf16le'),
  ],
])('a table with %s is read as a plain one', async ([, content]) => {
  expect((await read(content)).triples).toEqual([['Ida@0 runs Pavo@9'], ['Ulf@0 runs Lorm@9']]);
});

test('Markdown escapes a bar, and has no quoting', async () => {
  const { examples } = await read(
    `${markdown(header)}\n|-|-|-|-|\n| "Ida" runs A\\|B | Ida | runs | A\\|B |`,
  );
  expect(examples).toMatchObject([
    { text: '"Ida" runs A|B', triples: [{ object: { text: 'A|B', start: 11 } }] },
  ]);
});

test('a quotation mark that opens in one row and closes in another swallows no row', async () => {
  const rows = [header, `"${first}`, second, 'Bo runs Vik.",Bo,runs,Vik'].join('\n');
  expect((await read(rows.replaceAll(',', '\t'))).triples).toEqual([
    ['Ida@1 runs Pavo@10'],
    ['Ulf@0 runs Lorm@9'],
    ['Bo@0 runs Vik@8'],
  ]);
  await expect(read(rows)).rejects.toThrow(
    'line 2: a quotation mark opens in this row and closes in a later one',
  );
  const paragraph = 'Ida, Ulf, Bo, and Vik met.\nIda runs Pavo.';
  expect((await read(`${header}\n"${paragraph}",Ida,met,Ulf`)).examples).toMatchObject([{ text: paragraph }]);
});

test('a second header that lacks a column is named', async () => {
  await expect(read(`${header}\n${first}\ntext,subject,object\na,b,c`)).rejects.toThrow(
    'line 3: the header has no column named relation',
  );
});

test("our own CSV reads back the same, and another's apostrophes stay", async () => {
  const piece = fc.string({ unit: fc.constantFrom(...'=+-@a"é,; \t\r\n'), maxLength: 4 });
  const property = fc.property(piece, fc.constantFrom(...'=+-@＝a'), async (before, sign) => {
    const text = `${before} ${sign}x runs Pavo `;
    const start = before.length + 1;
    const row = [`${sign}x`, '-runs', 'Pavo', 0.5, start, start + 8, 'A', 'B', text];
    const columns =
      'line,subject,relation,object,score,subject_start,object_start,subject_type,object_type,text'.split(
        ',',
      );
    const { examples } = await read(
      stringify([columns, [1, ...row], [2, ...row]], { escape_formulas: true }),
    );
    const triple = {
      subject: { text: `${sign}x`, start, type: 'A' },
      relation: '-runs',
      object: { start: start + 8, type: 'B' },
      score: 0.5,
    };
    expect(examples).toMatchObject(Array(2).fill({ text, triples: [triple] }));
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
  expect((await read(`${header}\n'-Ida runs Pavo,Ida,runs,Pavo`)).examples[0].text).toBe("'-Ida runs Pavo");
});

test('texts stream from a table with their ids, whatever the chunks', async () => {
  const texts = Array.from(
    { length: 3000 },
    (_, index) => `Row ${index}, "quoted"\nand ${'long '.repeat(80)}é`,
  );
  const bytes = Buffer.from(
    `Title\n${stringify([['Page; line', 'ID', 'Text'], ...texts.map((text, id) => [1, id, text])], { delimiter: ';' })}`,
  );
  const stream = Readable.from(
    Array.from({ length: Math.ceil(bytes.length / 9999) }, (_, index) =>
      bytes.subarray(index * 9999, (index + 1) * 9999),
    ),
  );
  expect(await Array.fromAsync(readTextRecords('input', { stream }))).toEqual(
    texts.map((text, id) => ({ id: String(id), text, line: 3 + 2 * id })),
  );
});

test('a table of texts needs a text column, and names a faulty row', async () => {
  const texts = (content, name = 'a.csv') => Array.fromAsync(readTextRecords(fileWith(content, name)));
  expect(await texts('text\n"Yes", said Ida, twice\n', 'a.tsv')).toEqual([
    { text: '"Yes", said Ida, twice', line: 2 },
  ]);
  await expect(texts('id,body\n1,a')).rejects.toThrow('line 1: the header has no column named text');
  await expect(texts('id,text\n1,a\n2,b, c')).rejects.toThrow('line 3: the row has 3 cells');
});
