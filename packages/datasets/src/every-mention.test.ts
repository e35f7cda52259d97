import { expect, test } from 'vitest';
import { alignExample } from './align.ts';
import { atEveryMention } from './every-mention.ts';

function startsOf(text, triples, stretch = { start: 0, end: text.length }) {
  const entity = (text) => ({ text, start: null, end: null });
  const aligned = alignExample({
    text,
    triples: triples.map(([subject, object]) => ({
      subject: entity(subject),
      relation: 'r',
      object: entity(object),
    })),
  });
  return atEveryMention(text, stretch, aligned.triples).map(({ subject, object }) => [
    subject.start,
    object.start,
  ]);
}

test('a triple comes at every pair of mentions, its own first', () => {
  expect(startsOf('Ana met Bo. Bo saw Ana.', [['Ana', 'Bo']])).toEqual([
    [0, 8],
    [0, 12],
    [19, 8],
    [19, 12],
  ]);
});

test('a part of a word or of another entity is no mention', () => {
  expect(startsOf('Oslo has Oslo Airport and Oslofjord.', [['Oslo', 'Oslo Airport']])).toEqual([[0, 9]]);
});

test('only mentions in the stretch count', () => {
  expect(startsOf('So. Ana met Bo. Ana left. Bo too.', [['Ana', 'Bo']], { start: 4, end: 25 })).toEqual([
    [4, 12],
    [16, 12],
  ]);
});
