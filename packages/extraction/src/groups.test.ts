import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { inGroups } from './groups.ts';
import { GROUP_CHARACTERS, GROUP_TEXTS } from './limits.ts';

async function groupsOf(lines) {
  const groups = [];
  async function* source() {
    yield* lines;
  }
  for await (const group of inGroups(source(), ({ length }) => length)) groups.push(group);
  return groups;
}

it('keeps every line, in order', async () => {
  const keeps = async (lines) => void expect((await groupsOf(lines)).flat()).toEqual(lines);
  await fc.assert(fc.property(fc.array(fc.string(), { maxLength: 100, size: 'max' }), keeps), {
    seed: 1,
  });
});

it('starts small, and grows to a bound on lines and on characters', async () => {
  const sizes = (await groupsOf(Array(3000).fill('a'))).map((group) => group.length);
  expect([sizes[0], Math.max(...sizes)]).toEqual([8, GROUP_TEXTS]);
  const long = await groupsOf(Array(4).fill('a'.repeat(GROUP_CHARACTERS / 2)));
  expect(long.map((group) => group.length)).toEqual([2, 2]);
});

it('gives the lines at hand without waiting for more, and before a fault', async () => {
  let resume;
  async function* slow() {
    yield 'first';
    await new Promise((resolve) => (resume = resolve));
    yield 'second';
    throw new Error('bad byte');
  }
  const groups = inGroups(slow(), ({ length }) => length);
  expect((await groups.next()).value).toEqual(['first']);
  resume();
  expect((await groups.next()).value).toEqual(['second']);
  await expect(groups.next()).rejects.toThrow('bad byte');
});
