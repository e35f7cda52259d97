// Invented names. Any likeness to a real person or place is chance.
import type { Random } from '@birte/platform';
import type { Kind } from './phrases.ts';

const onsets = 'b br c d dr f g h j k l m n p r s st t th v z'.split(' ');
const vowels = 'a e i o u a e o ai ei'.split(' ');
const endings = 'l ll n nd r rn rk s sk th m v lo ra na ven dor mir tte ska wick ssa'.split(' ');

/** `@` is a given name, `#` a family name and `$` a place; firms, towns and people share the last two. */
const patterns: Record<Kind, string[]> = {
  person: ['@ #', '@ #', '@ #', '@ #', '@ @ #', '@ van #', '@ #-#'],
  company: [
    '# Labs',
    '$ Motors',
    '# & #',
    '#',
    '$ Press',
    '# Foods',
    'Bank of $',
    '$ Steel Works',
    '# Group',
  ],
  school: ['$ University', 'University of $', '# College', '@ # Institute', '$ School of Mines'],
  city: ['$', '$', '$', 'Port $', '$ Falls', 'New $', '$-on-Sea', 'San @'],
  country: ['$ia', '$land', 'North $ia', '$ Republic', '$ Islands'],
  book: ['The Road to $', 'Letters from @', 'Winter in $', 'The # Affair', 'Salt and $', 'A Map of $', '@'],
};

const counts: Record<Kind, number> = {
  person: 170,
  company: 80,
  school: 30,
  city: 80,
  country: 24,
  book: 36,
};

export type Names = Record<Kind, string[]>;

/** Names for training, and others that only dev and test use. Half of the latter's words are new too. */
export function inventNames(random: Random): { seen: Names; unseen: Names } {
  const syllable = (): string => random.pick(onsets) + random.pick(vowels);
  const word = (): string =>
    (syllable() + (random.chance(0.5) ? syllable() : '') + random.pick(endings)).replace(/^./, (first) =>
      first.toUpperCase(),
    );
  const words = (count: number): string[] => Array.from({ length: count }, word);
  const stock: Record<string, string[]> = { '@': words(70), '#': words(110), $: words(110) };
  const taken = new Set<string>();

  function invent(newWords: number): Names {
    const lists = Object.entries(counts).map(([kind, count]) => {
      const names: string[] = [];
      while (names.length < count) {
        const pattern = random.pick(patterns[kind as Kind]);
        const name = pattern.replace(/[@#$]/g, (mark) =>
          random.chance(newWords) ? word() : random.pick(stock[mark]),
        );
        if (!taken.has(name)) names.push(name);
        taken.add(name);
      }
      return [kind, names];
    });
    return Object.fromEntries(lists) as Names;
  }
  return { seen: invent(0.1), unseen: invent(0.5) };
}
