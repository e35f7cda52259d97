import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { markdownParagraphs } from './markdown.ts';
import { plainParagraphs } from './plain-text.ts';

const textsOf = (paragraphs) => paragraphs.map(({ text }) => text.trim()).filter(Boolean);

/** What the document has where a paragraph has `name`. */
function sliceAt(document, paragraphs, name) {
  const paragraph = paragraphs.find(({ text }) => text.includes(name));
  const start = paragraph.text.indexOf(name);
  const span = paragraph.inDocument({ start, end: start + name.length });
  return document.slice(span.start, span.end);
}

describe('plain text', () => {
  it('reads the same however its lines are wrapped and ended, and leads back to each word', async () => {
    const word = fc.stringMatching(/^[a-zé語]{1,8}$/);
    const gap = fc.constantFrom(' ', '  ', '\n', '\r\n', '\r', ' \n\t');
    const blank = fc.constantFrom('\n\n', '\r\n\r\n', '\n \n\n', '\r\r');
    const paragraph = fc.array(fc.tuple(gap, word), { minLength: 1, maxLength: 12 });
    const property = fc.property(fc.array(paragraph, { maxLength: 4 }), blank, (written, between) => {
      const document = written.map((words) => words.flat().slice(1).join('')).join(between);
      const paragraphs = plainParagraphs(document).filter(({ text }) => text);
      expect(textsOf(paragraphs)).toEqual(written.map((words) => words.map(([, each]) => each).join(' ')));
      for (const { text, inDocument } of paragraphs)
        for (const { 0: found, index } of text.matchAll(/\S+/g)) {
          const { start, end } = inDocument({ start: index, end: index + found.length });
          expect(document.slice(start, end)).toBe(found);
        }
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it('takes a list item by item, but not a dash or a number that a wrap put first', () => {
    expect(textsOf(plainParagraphs('Staff:\n- Bob Jones left\n  in May\n- Ada stayed'))).toEqual([
      'Staff:',
      'Bob Jones left in May',
      'Ada stayed',
    ]);
    expect(textsOf(plainParagraphs('She left on May\n12. He stayed.'))).toEqual([
      'She left on May 12. He stayed.',
    ]);
  });
});

describe('Markdown', () => {
  it.each([
    [
      '- **Alice Smith** works for [Zeissa Foods](https://z.example/a_(b) "Z")',
      ['Alice Smith works for Zeissa Foods'],
    ],
    [
      '# Bob Jones\nHe left.\n\n1. One\n2. Two\n   - [x] Three',
      ['Bob Jones', 'He left.', 'One', 'Two', 'Three'],
    ],
    ['> Ada _lives_\r\n> in `Dorn`.', ['Ada lives in Dorn.']],
    ['---\ntitle: Notes\n---\nAT&amp;T hired [[Ila Venn]].[^1] ![a cat](c.png)', ['AT&T hired Ila Venn.']],
    ['| Who | What |\n|---|---|\n| Ada | a \\| b |', ['Who', 'What', 'Ada', 'a | b']],
    ['Ada\n\n```\nBob works for Orlo.\n```\n\n<!-- Odo left. -->\n\n[o]: https://o.example', ['Ada']],
    ['<div><b>Ada</b> left.<p>Odo<br>stayed.</p><script>a()</script></div>', ['Ada left.', 'Odo stayed.']],
    ['snake_case_name costs 2 * 3', ['snake_case_name costs 2 * 3']],
  ])('reads the prose of %j', (document, prose) => {
    expect(textsOf(markdownParagraphs(document))).toEqual(prose);
  });

  it('reads the marks of a paragraph of any length, and lists of any depth as plain text', () => {
    expect(textsOf(markdownParagraphs('**Ada** left [Orlo](o). '.repeat(1000)))).toEqual([
      'Ada left Orlo. '.repeat(1000).trim(),
    ]);
    expect(textsOf(markdownParagraphs(`${'1. '.repeat(400)}Ada`))).toEqual([`${'1. '.repeat(400)}Ada`]);
  });

  it('places a name in the file as it is, with no mark around it', () => {
    const document = '\r\n## 🎉 News\r\n\r\n- **Alice\r\n  Smith** works for [Zeissa *Foods* Ltd](z)\r\n';
    const paragraphs = markdownParagraphs(document);
    expect(sliceAt(document, paragraphs, 'Alice Smith')).toBe('Alice\r\n  Smith');
    expect(sliceAt(document, paragraphs, 'Zeissa Foods Ltd')).toBe('Zeissa *Foods* Ltd');
  });
});
