import { expect, it } from 'vitest';
import { buildGraph } from './build.ts';
import { marked } from './testing/records.ts';

const kindIn = (markup, options = {}) => buildGraph([marked(markup)], options).nodes[0].kind;

it.each([
  ...[
    '100',
    '-3.5',
    '1,200',
    '960–970',
    '1e-5',
    '½',
    '٣',
    'three',
    'Twenty-five',
    'about 40',
    '12%',
    '$5 million',
  ],
  ...['mL', 'μL', '°C', '℃', 'degC', 'h', 'wt %', 'mL min-1', 'MPa', 'kDa', 'km/h', 'hours', 'm²'],
  ...[
    '5 mL',
    '5mL',
    '300 K',
    '300K',
    '3 M',
    'pH 7',
    '300 employees',
    '5 Kilometer',
    '3 года',
    '5公里',
    '三天',
    '1607人',
    '52.5 (inhabitants per acre)',
  ],
  ...[
    '1932',
    '1990s',
    '2020-05-01',
    '2020-05-01T10:30:00Z',
    'May 5, 2020',
    '5th of March',
    'Monday',
    '10:30 pm',
  ],
  ...['3. März 2020', '5 de mayo de 2020', '5 марта 2020 г.', '2020年5月1日', '2020년 5월 1일'],
  ...[
    'a few drops|Amount-Unit',
    'last spring|DATE',
    'aqueous|Material-Descriptor',
    '5 miles|Other',
    'mL|Material',
  ],
])('takes %s for a value', (name) => expect(kindIn(`It was [${name}] then.`)).toBe('value'));

it.each([
  ...[
    'US',
    'IT',
    'WHO',
    'He',
    'GB',
    'K',
    'Mg',
    'N2',
    'C60',
    'B-52',
    'A380',
    'T1',
    '3M',
    '5G',
    'p53',
    'May|Person',
  ],
  ...[
    'Apollo 11',
    '50 Cent',
    '1089 Tama',
    '7-Eleven Japan',
    'Mars 3',
    'Acre',
    'pond',
    'ore',
    '百度',
    '三星',
    'water',
  ],
  ...['1984|Book', '737|Product', 'W|Material', '1st Division|MilitaryUnit'],
  ...['The Who', 'Model', 'solar system'],
])('takes %s for an entity', (name) => expect(kindIn(`We saw [${name}] then.`)).toBe('entity'));

it.each([
  ['[He] left.', 'mention'],
  ['Mira came. "[She|Person] left."', 'mention'],
  ['Orlo grew, and [it|Org] moved.', 'mention'],
  ['[It|Org] moved.', 'mention'],
  ['Then [I] left.', 'mention'],
  ['[He|Material] was the carrier gas.', 'entity'],
  ['We met Dr. [He] there.', 'entity'],
  ['[US] exports rose.', 'entity'],
  ['[Ella] founded Orlo.', 'entity'],
  ['[Ella] fundó Orlo.', 'mention'],
  ['[Er] wohnt in der Stadt.', 'mention'],
  ['[Она] основала завод.', 'mention'],
  ['后来[他]创办了公司。', 'mention'],
  ['We stirred the [solution|Material].', 'mention'],
  ['[The resulting mixture] was dried.', 'mention'],
  ['We test [our new parser].', 'mention'],
  ['It was [heated|Operation].', 'mention'],
  ['It said [``] then.', 'mention'],
  ['It was held at 300 [K].', 'value'],
  ['Es wiegt 5 [Gramm].', 'value'],
])('in %j finds the kind %s', (markup, kind) => expect(kindIn(markup)).toBe(kind));

it('lets the user choose by type or by name, and the name wins', () => {
  expect(kindIn('[flask|Apparatus]', { separate: ['apparatus'] })).toBe('mention');
  expect(kindIn('[Flask|Apparatus]', { separate: ['Apparatus'], merge: ['flask'] })).toBe('entity');
  expect(kindIn('[1932|Date]', { merge: ['Date'] })).toBe('entity');
});
