// Times `birte graph` on a million triples, in each format. In one corpus nearly every node and edge is
// distinct; in the other, a few thousand facts come again and again, in several spellings and many sources.
// Run it with `node tools/bench/graph.ts [triples] [format...]`.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Entity, Example } from '@birte/datasets';
import { graphFormats } from '@birte/knowledge-graph';
import { writeOutput } from '@birte/platform';
import { measureCommand } from './measured-command.ts';

const triples = Number(process.argv[2] ?? 1e6);
const formats = process.argv.length > 3 ? process.argv.slice(3) : graphFormats;

/** The names in the text of this number. */
const corpora: Record<string, (index: number) => [person: string, company: string, city: string]> = {
  distinct: (index) => [`Mira Tésk${index.toString(36)}`, `Orlo Labs ${index}`, `New Mena ${index}`],
  merged: (index) => [
    `${index % 7 === 0 ? 'MIRA TESK' : 'Mira Tésk'}${(index % 2000).toString(36)}`,
    `Orlo Labs ${index % 500}`,
    `New Mena ${index % 20}`,
  ],
};

/** As `extract` writes it, with two triples. */
function record(index: number, names: string[]): Example {
  const text = `${names[0]} founded ${names[1]} in ${names[2]}, although officials would not say on day ${index}, or at any time since, what that might mean.`;
  const score = 0.5 + ((index * 7919) % 5000) / 1e4;
  const [person, company, city] = ['Person', 'Company', 'City'].map((type, role): Entity => {
    const start = text.indexOf(names[role]);
    return { text: names[role], start, end: start + names[role].length, type };
  });
  const evidence = { start: 0, end: text.length };
  return {
    source: `notes/${Math.floor(index / 50)}.md`,
    text,
    entities: [person, company, city].map((entity) => ({ ...entity, score })),
    triples: [
      { subject: person, relation: 'founded', object: company, score, evidence },
      { subject: company, relation: 'based_in', object: city, score, evidence },
    ],
  };
}

function* lines(namesOf: (index: number) => string[]): Generator<string> {
  for (let index = 0; index < triples / 2; index++)
    yield `${JSON.stringify(record(index, namesOf(index)))}\n`;
}

const folder = mkdtempSync(join(tmpdir(), 'birte-bench-'));
try {
  const [file, out] = [join(folder, 'triples.jsonl'), join(folder, 'graph')];
  for (const [corpus, namesOf] of Object.entries(corpora)) {
    await writeOutput(file, lines(namesOf));
    for (const format of formats) {
      console.log(
        `${triples} triples, ${corpus}, ${format}: ${await measureCommand(['graph', file, '--format', format, '--out', out])}`,
      );
      rmSync(out, { recursive: true });
    }
  }
} finally {
  rmSync(folder, { recursive: true });
}
