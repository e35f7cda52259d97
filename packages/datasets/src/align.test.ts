import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { alignExample } from './align.ts';
import { brief } from './testing/files.ts';

const entity = (given) =>
  typeof given === 'string' ? { text: given, start: null, end: null } : { end: null, ...given };
const align = (text, ...triples) =>
  alignExample({
    text,
    triples: triples.map(([subject, relation, object]) => ({
      subject: entity(subject),
      relation,
      object: entity(object),
    })),
  });

test.for([
  [
    'unspaced script',
    '白石桥大学位于云港市，由Nova Labs资助。',
    [
      ['白石桥大学', '位于', '云港市'],
      ['Nova Labs', '资助', '白石桥大学'],
    ],
    ['白石桥大学@0 位于 云港市@7', 'Nova Labs@12 资助 白石桥大学@0'],
  ],
  [
    'a name touching punctuation',
    "Orlo's founder, Mira Tesk, lives in Vell-on-Sea.",
    [['Mira Tesk', 'founded', 'Orlo']],
    ['Mira Tesk@16 founded Orlo@0'],
  ],
  [
    'stray spaces',
    'Mira Tesk runs Orlo',
    [
      ['Mira Tesk ', ' runs', ' Orlo'],
      ['Mira  Tesk', 'r', { text: ' Orlo', start: 14, end: 19 }],
    ],
    ['Mira Tesk@0 runs Orlo@15', 'Mira Tesk@0 r Orlo@15'],
  ],
  [
    'inside a longer word',
    'The Arlandian envoy flew to Arland.',
    [['envoy', 'to', 'Arland']],
    ['envoy@14 to Arland@28'],
  ],
  ['only inside a longer word', 'The Arlandian envoy', [['envoy', 'of', 'Arland']], ['envoy@14 of Arland@4']],
  [
    'offsets given',
    'Dorn Museum stands in Dorn.',
    [
      ['Dorn Museum', 'in', { text: 'Dorn', start: 22 }],
      ['Dorn Museum', 'in', { text: 'Dorn', start: 0 }],
    ],
    ['Dorn Museum@0 in Dorn@22', 'Dorn Museum@0 in Dorn@0'],
  ],
  [
    'offsets that are off',
    'Dorn and Vell and Dorn',
    [['Vell', 'in', { text: 'Dorn', start: 16 }]],
    ['Vell@9 in Dorn@18'],
  ],
  [
    'a repeated mention, the same in each triple',
    'Dorn Museum stands in Dorn, Arland.',
    [
      ['Dorn', 'in', 'Arland'],
      ['Dorn Museum', 'in', 'Dorn'],
    ],
    ['Dorn@22 in Arland@28', 'Dorn Museum@0 in Dorn@22'],
  ],
  ['one string in both roles', 'York lies in York', [['York', 'in', 'York']], ['York@0 in York@13']],
  [
    'mentions far apart',
    `Orlo grew. ${'So it goes. '.repeat(50)}Mira left Orlo.`,
    [['Mira', 'left', 'Orlo']],
    ['Mira@611 left Orlo@621'],
  ],
  ['an accent only in the label', 'Ana left Belem.', [['Ana', 'left', 'Belém']], ['Ana@0 left Belém@9']],
  [
    'decomposed text',
    'Jose\u0301 left Bele\u0301m.',
    [['José', 'left', 'Belém']],
    ['Jose\u0301@0 left Bele\u0301m@11'],
  ],
  [
    'an absent entity',
    'Mira runs Orlo',
    [
      ['Mira', 'runs', 'Tesk Ltd'],
      ['Mira', 'runs', 'Orlo'],
    ],
    ['Mira@0 runs Tesk Ltd@null', 'Mira@0 runs Orlo@10'],
  ],
  [
    'nested entities',
    'Vell City Council met in Dorn.',
    [
      ['Vell City Council', 'in', 'Dorn'],
      ['Vell City', 'in', 'Dorn'],
    ],
    ['Vell City Council@0 in Dorn@25', 'Vell City@0 in Dorn@25'],
  ],
  [
    'letters whose case changes their length',
    'İSTANBUL ﬁ \u200b ΟΔΟΣ',
    [['İSTANBUL', 'has', 'ΟΔΟΣ']],
    ['İSTANBUL@0 has ΟΔΟΣ@13'],
  ],
])('%s', ([, text, triples, expected]) => {
  expect(brief(align(text, ...triples))).toEqual(expected);
});

test('any stretch of a text aligns in either normal form, and aligning again changes nothing', async () => {
  const units = fc.array(fc.constantFrom(...'ab é白🎉한.'), { minLength: 1, maxLength: 20 });
  const form = fc.constantFrom('NFC', 'NFD');
  const property = fc.property(
    units,
    fc.nat(),
    fc.nat(5),
    form,
    form,
    (characters, at, extra, textForm, labelForm) => {
      const label = characters
        .slice(at % characters.length)
        .slice(0, extra + 1)
        .join('')
        .trim()
        .normalize(labelForm);
      fc.pre(label !== '');
      const text = characters.join('').normalize(textForm);
      const example = align(text, [label, 'r', label]);
      const { start, end } = example.triples[0].subject;
      const bare = (each) => each.normalize('NFD').replaceAll('\u0301', '').replace(/ +/g, ' ');
      expect(bare(text.slice(start ?? 0, end ?? 0))).toBe(bare(label));
      expect(alignExample(example)).toEqual(example);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 1000 });
});
