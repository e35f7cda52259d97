import { UserError } from '@birte/platform';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { readExamples } from './index.ts';
import { brief, fileWith, record, records } from './testing/files.ts';

const two = [
  record('Mira, of "Orlo" {}.', ['Mira', 'of', 'Orlo'], ['Orlo', 'has', 'Mira']),
  record('No triple.'),
];
const lines = two.map((each) => JSON.stringify(each));
const table = (separator, header = ['text', 'subject', 'relation', 'object']) =>
  [
    header,
    ['"Mira, of ""Orlo"" {}."', 'Mira', 'of', 'Orlo'],
    ['No triple.', '', '', ''],
    ['"Mira, of ""Orlo"" {}."', 'Orlo', 'has', 'Mira'],
  ].map((cells) => cells.join(separator));

test.for([
  ['an indented array with a byte order mark', `\ufeff${JSON.stringify(two, null, 2)}`],
  ['JSON Lines with CRLF and blank rows', `\r\n${lines.join('\r\n\r\n')}\r\n`],
  ['indented objects in a row', two.map((each) => JSON.stringify(each, null, 1)).join('\n')],
  ['CSV', table(',').join('\n')],
  ['CSV with spaces after its commas', table(', ').join('\n')],
  [
    'CSV from a spreadsheet',
    `\ufeffsep=;\r\nMy "labels;;;\r\n${table(';', ['Text', ' Subject', '"RELATION"', 'Object']).join('\r\n;;;\r\n')}`,
  ],
  ['TSV with quotes', table('\t').join('\n')],
  ['TSV without quotes', table('\t').join('\n').replaceAll('"Mira, of ""Orlo"" {}."', two[0].text)],
])('%s gives the same examples', async ([, content]) => {
  const examples = await readExamples(fileWith(content));
  expect(examples.map(({ text }) => text)).toEqual(two.map(({ text }) => text));
  expect(examples.map(brief)).toEqual([['Mira@0 of Orlo@10', 'Orlo@10 has Mira@0'], []]);
});

const header = 'text,subject,relation,object\n';
test.for([
  [`${lines[0]}\n${lines[1].slice(0, 12)}`, ', record 2 (line 2): the record is never closed'],
  [`${lines[0].slice(0, 12)}\n${lines[1]}`, ', record 1 (line 1): a string on line 1 is not closed'],
  [`[${lines[0]},\n`, ', record 1 (line 1): the file ends after this record'],
  [`${lines[0]}\n\n{"text": 'a'}`, ', record 2 (line 3): this is not valid JSON'],
  [`${lines[0]}\nthe end`, ', line 2: expected a record'],
  ['{"a":'.repeat(200), ', record 1 (line 1): objects are nested more than 100 deep'],
  [
    [two[0], record('a', ['a', 'b'])],
    ', record 2 (line 1): triple_list[0]: expected [subject, relation, object]',
  ],
  [[record('a', ['a', ' ', 'a'])], ', record 1 (line 1): triple_list[0][1]: the relation has no name'],
  [[record('a'.repeat(2e6 + 1))], ', record 1 (line 1): a text may have 2000000 characters'],
  [{ sentence: 'a', labels: [] }, ', record 1 (line 1): no known format has the keys "sentence", "labels"'],
  [
    { tokens: ['a'], entities: [{ start: 0, end: 2 }], relations: [] },
    ', record 1 (line 1): an entity covers tokens 0 to 1',
  ],
  [
    { tokens: ['a'], entities: [], relations: [{ head: 0, tail: 0, type: 'r' }] },
    ', record 1 (line 1): a relation names the entity 0',
  ],
  ['Just some prose.', ' starts with "Just some prose."'],
  [' \n', ' is empty'],
  ['[]', ' has no labelled texts'],
  ['text,subject,object\na,b,c', ', line 1: the header has no column named relation'],
  ['text,sentence,subject,relation,object\n', ', line 1: the header has more than one column named text'],
  [`${header}a,a,r,a\nMira, of Orlo,Mira,of,Orlo`, ', line 3: the row has 5 cells and the header 4'],
  [`${header}"a\nb",a,r,b\na,a,r`, ', line 4: the row ends before its object'],
  [`${header}a,a,,a`, ', line 2: the relation is empty'],
  [`${header}"a b,a,r,b\n"c d",c,r,d`, ', line 2: invalid closing quote'],
  [Buffer.from(`${header}Belém,a,r,b`, 'latin1'), ', line 2: this is not UTF-8'],
])('a faulty file is named with the place and the cause (%#)', async ([content, message]) => {
  const file = fileWith(content);
  const error = await readExamples(file).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(UserError);
  expect(error.message).toContain(file + message);
});

test('records that span the blocks of a large file are read whole', async () => {
  const many = records(6000);
  const examples = await readExamples(fileWith(JSON.stringify(many, null, 4)));
  expect(examples.map(({ text }) => text)).toEqual(many.map(({ text }) => text));
});

test('any text survives as JSON, and an array cut anywhere is refused', async () => {
  const texts = fc.array(fc.string({ unit: fc.constantFrom(...'a"\\{}[],\n🎉') }), {
    minLength: 1,
    maxLength: 4,
  });
  const property = fc.property(texts, fc.nat(2), fc.nat(), async (wanted, indent, cut) => {
    const json = Buffer.from(
      JSON.stringify(
        wanted.map((text) => record(text)),
        null,
        indent,
      ),
    );
    expect((await readExamples(fileWith(json))).map(({ text }) => text)).toEqual(wanted);
    await expect(readExamples(fileWith(json.subarray(0, cut % json.length)))).rejects.toThrow(UserError);
  });
  await fc.assert(property, { seed: 1 });
});
