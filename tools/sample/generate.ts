import type { Entity, Example, SplitName, Triple } from '@birte/datasets';
import { type Random, seededRandom } from '@birte/platform';
import { inventNames } from './names.ts';
import { closings, descriptions, type Kind, openings, predicates } from './phrases.ts';

const sizes: Record<SplitName, number> = { train: 900, dev: 200, test: 300 };
/** The share of dev and test mentions whose name training never sees. */
const UNSEEN = 0.35;
const topics: Kind[] = [
  'person',
  'person',
  'person',
  'person',
  'company',
  'company',
  'company',
  'city',
  'school',
  'book',
];

function compose(random: Random, drawName: (kind: Kind) => string): Example {
  let text = '';
  const triples: Triple[] = [];
  const used: string[] = [];

  function newEntity(kind: Kind): Entity {
    const name = drawName(kind);
    if (used.some((other) => other.includes(name) || name.includes(other))) return newEntity(kind);
    used.push(name);
    return { text: name, start: null, end: null };
  }

  function write(words: string): void {
    text = /^[,.]/.test(words) ? text.replace(/,$/, '') + words : text + words;
  }

  /** Writes a phrase. Each name in it gets a description with the given chance. */
  function say(phrase: string, topic: Entity, describing: number): void {
    const chosen = phrase.replace(/\(([^()]*)\)/g, (_, choices: string) => random.pick(choices.split('|')));
    chosen.split(/[{}]/).forEach((part, index) => {
      if (index % 2 === 0) return write(part);
      if (part === 'it') {
        Object.assign(topic, { start: text.length, end: text.length + topic.text.length });
        return write(topic.text);
      }
      const [kind, ...relations] = part.split(' ') as [Kind, ...string[]];
      const other = newEntity(kind);
      for (const relation of relations) {
        const [subject, object] = relation.startsWith('<') ? [other, topic] : [topic, other];
        triples.push({ subject, relation: relation.replace('<', ''), object });
      }
      mention(other, kind, describing);
    });
  }

  function mention(entity: Entity, kind: Kind, describing: number): void {
    say(random.chance(describing) ? random.pick(descriptions[kind]) : '{it}', entity, 0);
  }

  const kind = random.pick(topics);
  const topic = newEntity(kind);
  const [first, second, third] = random.shuffled(predicates[kind] ?? []);
  if (random.chance(0.25)) say(`${random.pick(openings)} `, topic, 0);
  mention(topic, kind, 0.2);
  const shapes = [
    ` ${first}`,
    ` ${first}`,
    ` ${first}`,
    ` ${first} and ${second}`,
    ` ${first} and ${second}`,
  ];
  const linked = `, ${kind === 'person' ? 'who' : 'which'} ${first}, ${second}`;
  say(random.pick([...shapes, linked, ` ${first}, ${second}, and ${third}`]), topic, 0.2);
  if (random.chance(0.15)) {
    const otherKind = random.pick(topics);
    say(`, (while|but|and) {it} ${random.pick(predicates[otherKind] ?? [])}`, newEntity(otherKind), 0);
  } else if (random.chance(0.2)) {
    say(random.pick(closings), topic, 0);
  }
  write('.');
  return { text: text[0].toUpperCase() + text.slice(1), triples };
}

/** The `sample` dataset: the same on every machine, with no text twice. */
export function generateSample(): Record<SplitName, Example[]> {
  const random = seededRandom('sample');
  const { seen, unseen } = inventNames(random);
  const texts = new Set<string>();
  const splits = Object.entries(sizes).map(([split, size]) => {
    const drawName = (kind: Kind): string =>
      random.pick((split !== 'train' && random.chance(UNSEEN) ? unseen : seen)[kind]);
    const examples: Example[] = [];
    while (examples.length < size) {
      const example = compose(random, drawName);
      if (!texts.has(example.text) && (example.triples.length > 0 || random.chance(0.6)))
        examples.push(example);
      texts.add(example.text);
    }
    return [split, examples];
  });
  return Object.fromEntries(splits) as Record<SplitName, Example[]>;
}
