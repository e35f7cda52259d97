import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { scratchFolder } from '@birte/platform/testing/scratch';
import { expect, it } from 'vitest';
import { openInputs } from './open-inputs.ts';
import { PART_CHARACTERS } from './parts.ts';

function folderOf(files) {
  const folder = scratchFolder();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

async function read(folder, names, documents = false) {
  const [texts, notices] = [[], []];
  const notify = (message) => notices.push(message.replaceAll(`${folder}/`, ''));
  let fault;
  try {
    const inputs = openInputs(
      names.map((name) => join(folder, name)),
      { documents, notify },
    );
    for await (const text of inputs.texts) texts.push({ ...text, source: relative(folder, text.source) });
  } catch (error) {
    fault = error.message;
  }
  return { texts, notices, fault };
}

const WRAPPED =
  'Marra Velen, who founded the firm, was born in\nthe town of Torford. She now lives in the hills\nabove Bremouth.\n';

it('reads one plain file as lines, and names the flag if they look wrapped', async () => {
  const folder = folderOf({
    'a.txt': WRAPPED,
    'b.txt': 'Ada lives in Osia.\nno capital starts this line\nNor does it matter',
  });
  const lines = await read(folder, ['a.txt']);
  expect([lines.texts.length, lines.notices]).toEqual([3, [expect.stringContaining('--documents')]]);
  expect((await read(folder, ['b.txt'])).notices).toEqual([]);
  expect(await read(folder, ['a.txt'], true)).toMatchObject({
    texts: [{ source: 'a.txt', text: WRAPPED }],
    notices: [],
  });
});

it('reads a folder in order, each file by its kind, and names what it leaves out', async () => {
  const folder = folderOf({
    'n10.TXT': 'Ten',
    'n2.md': '# Two',
    'deep/rows.csv': 'Export of May\n\nID;Text\n007;"One; and\nmore"\n;\n8;Two\n',
    'deep/rows.jsonl':
      '{"id": 12345678901234567890, "text": "Big"}\n\n{"Text": "None"}\n{"id": 3, "text": null}\n',
    'paper.pdf': '%PDF-1.7',
    'renamed.txt': '%PDF-1.7',
    'letter.docx': 'PK',
    '.git/config': 'hidden',
  });
  symlinkSync(folder, join(folder, 'loop'));
  const { texts, notices, fault } = await read(folder, ['.']);
  expect(texts.map(({ source, id, text, markdown }) => [source, id, text, Boolean(markdown)])).toEqual([
    ['deep/rows.csv', '007', 'One; and\nmore', false],
    ['deep/rows.csv', '8', 'Two', false],
    ['deep/rows.jsonl', '12345678901234567890', 'Big', false],
    ['deep/rows.jsonl', undefined, 'None', false],
    ['deep/rows.jsonl', 3, '', false],
    ['n2.md', undefined, '# Two', true],
    ['n10.TXT', undefined, 'Ten', false],
  ]);
  expect(notices.map((notice) => /^Left out: (\S+) is a (PDF|word)/.exec(notice)[1])).toEqual([
    'letter.docx',
    'paper.pdf',
    'renamed.txt',
  ]);
  expect(fault).toBeUndefined();
});

it('refuses a named file of another kind, and fails in the end for one that is broken', async () => {
  const folder = folderOf({
    'a.pdf': '%PDF-',
    'a.txt': 'Fine',
    'b.jsonl': '{"text": "One"}\n{"body": "Two"}\n',
    'c.txt': 'Too',
  });
  expect(await read(folder, ['a.txt', 'a.pdf'])).toMatchObject({
    texts: [],
    fault: expect.stringContaining('a.pdf is a PDF'),
  });
  const { texts, notices, fault } = await read(folder, ['a.txt', 'b.jsonl', 'c.txt']);
  expect(texts.map(({ text }) => text)).toEqual(['Fine', 'One', 'Too']);
  expect(notices).toEqual([expect.stringContaining('b.jsonl, line 2: the record has no string in "text"')]);
  expect(fault).toContain('1 of 3 files');
});

it('gives a long document in parts that end with a paragraph, and never inside code', async () => {
  const block = `${'Ada lives in Osia. '.repeat(40)}\n\n\`\`\`\n${'code\n\n'.repeat(300)}\`\`\`\n\n`;
  const document = block.repeat(Math.ceil((3 * PART_CHARACTERS) / block.length));
  const { texts } = await read(folderOf({ 'long.md': document }), ['long.md']);
  expect(texts.map(({ part }) => part.isLast)).toEqual([false, false, false, true]);
  expect(texts.map(({ text }) => text).join('')).toBe(document);
  for (const { text, part } of texts) {
    expect(document.startsWith(text, part.offset)).toBe(true);
    expect([text.slice(-2), text.match(/```/g).length % 2]).toEqual(['\n\n', 0]);
  }
});
