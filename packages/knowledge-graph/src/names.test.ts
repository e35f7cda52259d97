import { expect, it } from 'vitest';
import { nameKey, plainName } from './names.ts';

const key = (name) => nameKey(plainName(name));

it.each([
  ['Orlo Labs', ' ORLO\r\n  labs'],
  ['Orlo Labs', 'Orlo\u00a0La\u00adbs'],
  ['São Tomé', 'Sao Tome'],
  ['Café', 'Cafe\u0301'],
  ['Łódź', 'Lodz'],
  ['Straße', 'STRASSE'],
  ['İzmir', 'Izmir'],
  ['Paris, Texas', 'Paris , Texas'],
  ['O’Mara', "O'Mara"],
  ['Baden–Baden', 'Baden - Baden'],
  ['sulﬁde', 'Sulfide'],
  ['H₂O', 'H2O'],
  ['ＩＢＭ', 'IBM'],
  ['Οδυσσέας', 'ΟΔΥΣΣΕΑΣ'],
  ['Королёв', 'Королев'],
  ['Москва\u0301', 'москва'],
  ['مُحَمَّد', 'محمد'],
  ['北京 大学', '北京大学'],
])('takes %j and %j for one name', (one, other) => expect(key(one)).toBe(key(other)));

it.each([
  ['мой', 'мои'],
  ['Київ', 'Киів'],
  ['ガラス', 'カラス'],
  ['कमल', 'कमाल'],
  ['ข้าว', 'ขาว'],
  ['سأل', 'سال'],
  ['Hưng', 'Hùng'],
  ['CO', 'Co'],
  ['CO2', 'Co2'],
  ['C++', 'C#'],
  ['the rapist', 'therapist'],
])('keeps %j apart from %j', (one, other) => expect(key(one)).not.toBe(key(other)));
