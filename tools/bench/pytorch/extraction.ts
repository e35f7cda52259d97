import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { ModelConfig } from '@birte/core';
import { type Example, readExamples, type Triple } from '@birte/datasets';
import { readModelConfig, WEIGHTS_FILE } from '@birte/extraction';
import { countMatches, scoresOf } from '@birte/metrics';
import { Safetensors, writeSafetensors } from '@birte/pretrained';
import { timed } from '../timed.ts';
import { type Peer, runReference } from './peer.ts';
import type { Row, Side } from './row.ts';
import type { Setting } from './training.ts';

/** The plain peer reads a sentence at a time, so a share of the texts, in one round, is enough. */
const PLAIN_SHARE = 8;

const WAYS = {
  command: 'the command, start-up included',
  library: 'the library',
  http: 'HTTP, 64 texts a request',
  http1: 'HTTP, 1 text a request, 32 at once',
  lone: 'HTTP, one request at a time',
};

export interface ExtractionWork {
  work: string;
  examples: Example[];
  ways: (keyof typeof WAYS)[];
  /** Whether the examples have the model's relations. */
  isScored?: boolean;
}

interface PeerExtraction {
  sentencesPerSecond: number;
  warmupSeconds: [number];
  seconds: [number];
}

/** The weights as the peer has them: the biaffine as [relations, subject, object], and the fixed biases added in. */
function writePeerWeights(model: string, { spec, relations }: ModelConfig, file: string): void {
  using stored = new Safetensors(join(model, WEIGHTS_FILE));
  const weights = new Map(
    stored.names.map((name) => {
      const isTaggerBias = /^(s2o|o2s)\..*bias$/.test(name);
      const values = (): Float32Array =>
        isTaggerBias ? stored.read(name).map((bias) => bias + spec.network.taggerBias) : stored.read(name);
      return [name, { shape: stored.shapeOf(name)!, values }];
    }),
  );
  const [width] = stored.shapeOf('biaffine')!;
  const [bySubject, byRelation] = [
    stored.read('biaffine'),
    new Float32Array(relations.length * width * width),
  ];
  for (let relation = 0; relation < relations.length; relation++) {
    for (let subject = 0; subject < width; subject++) {
      const from = (subject * relations.length + relation) * width;
      byRelation.set(bySubject.subarray(from, from + width), (relation * width + subject) * width);
    }
    byRelation[(relation + 1) * width * width - 1] += spec.network.relationBias;
  }
  weights.set('biaffine', { shape: [relations.length, width, width], values: () => byRelation });
  writeSafetensors(file, weights);
}

function peerTriples(file: string, relations: string[]): Triple[][] {
  const entity = (text: string): Triple['subject'] => ({ text, start: null, end: null });
  return (JSON.parse(readFileSync(file, 'utf8')) as [string, number, string][][]).map((triples) =>
    triples.map(([subject, relation, object]) => ({
      subject: entity(subject),
      relation: relations[relation],
      object: entity(object),
    })),
  );
}

function f1Of(predicted: Triple[][], examples: Example[]): string {
  const paired = predicted.map((triples, index) => ({ triples, gold: examples[index].triples }));
  return (100 * scoresOf(countMatches(paired, 'exact')).f1).toFixed(2);
}

/** The peer has the weights of `trained`. birte runs `ours`, which is that folder or an export of it. */
export async function extractionRows(
  { trained, ours }: { trained: string; ours: string },
  { work, examples, ways, isScored }: ExtractionWork,
  { scratch, rounds }: Setting,
): Promise<Row[]> {
  const [weights, all, share, theirs, answers] = [
    'weights.safetensors',
    'all.txt',
    'share.txt',
    'triples.json',
    'answers.jsonl',
  ].map((name) => join(scratch, name));
  const config = readModelConfig(trained);
  const texts = examples.map(({ text }) => text);
  writePeerWeights(trained, config, weights);
  writeFileSync(all, texts.join('\n'));
  writeFileSync(share, texts.filter((_, index) => index % PLAIN_SHARE === 0).join('\n'));

  /** Its seconds for all the texts, by way. */
  async function runPeer(
    peer: Peer,
    flags: Record<string, string | number>,
  ): Promise<(way: string) => number> {
    const [whole, { sentencesPerSecond, seconds, warmupSeconds }] = await timed(() =>
      runReference<PeerExtraction>('bench.py', { peer, work: 'birte-extract', weights, ...flags }),
    );
    const startUp = whole - warmupSeconds[0] - seconds[0];
    return (way) => texts.length / sentencesPerSecond + (way === 'command' ? startUp : 0);
  }
  async function runOurs(): Promise<(way: string) => number> {
    const flags = { model: ours, texts: all, lines: texts.length, only: ways, memory: 'none', out: answers };
    const { stdout } = await promisify(execFile)(process.execPath, [
      join(import.meta.dirname, '..', 'extract.ts'),
      ...Object.entries(flags).map(([flag, value]) => `--${flag}=${value}`),
      '--json',
    ]);
    const { perSecond } = JSON.parse(stdout) as { perSecond: Record<string, number> };
    return (way) => texts.length / perSecond[way];
  }

  const plain = [await runPeer('plain', { data: share })];
  const [tuned, own]: (typeof plain)[] = [[], []];
  for (let round = 0; round < rounds; round++) {
    tuned.push(
      await runPeer('tuned', { data: all, triples: theirs, ...(ways.includes('lone') && { batch: 1 }) }),
    );
    own.push(await runOurs());
  }
  const note = isScored
    ? `F1 ${f1Of(
        (await readExamples(answers)).map(({ triples }) => triples),
        examples,
      )}, tuned ${f1Of(peerTriples(theirs, config.relations), examples)}`
    : undefined;
  return ways.map((way) => {
    const side = (runs: typeof plain): Side => ({ seconds: runs.map((secondsOf) => secondsOf(way)) });
    return {
      work: `Extracting ${work} through ${WAYS[way]}`,
      unit: `${texts.length} texts`,
      ours: side(own),
      tuned: side(tuned),
      plain: side(plain),
      note: way === 'command' ? note : undefined,
    };
  });
}
