// BiRTE's inference: ground entities, then their partners, then the relations of both directions' pairs.
import { type Compile, type Field, type Tensor, tf } from '@birte/tensor';
import { type Sentences, sentencesOf } from '../encoders/encoder.ts';
import { type Pair, type Pairs, pairsOf } from '../layers/pairs.ts';
import type { Cells } from '../layers/spans.ts';
import { decodeRows, logitOf, sigmoid } from '../layers/tagging.ts';
import { carried, chunksOf } from '../rows.ts';
import type { Direction } from '../teaching.ts';
import type { Birte, Task } from './birte.ts';
import type { Found, Predict } from './network.ts';
import { byKey, followRoute, isDirection, nothingFound } from './stages.ts';

/** Bounds the memory of the biaffine, which holds a [relations, width] matrix for each subject. */
const PAIRS_AT_ONCE = 512;

/** The distinct pairs that the routes propose. With no direction, that is every ordered pair of entities. */
function candidatePairs({ links, ground: { entities = [] } }: Found, sentence: number): Pair[] {
  const proposed = [
    ...links,
    ...entities.flatMap((subject) => entities.map((object) => ({ subject, object }))),
  ];
  return [
    ...new Map(
      proposed.map(({ subject, object }) => [`${subject} ${object}`, { sentence, subject, object }]),
    ).values(),
  ];
}

export function birtePredictor(model: Birte, compile: Compile): Predict {
  const { routes } = model.spec.network;
  const directions = routes.filter(isDirection);

  const readSentences = compile<Sentences>((scope, sentences) => {
    const groups = [...model.groups].map(([group, tasks]) => ({
      tasks,
      features: model.features(scope, group, sentences),
    }));
    const featuresFor = (task: Task): (typeof groups)[number]['features'] =>
      groups.find(({ tasks }) => tasks.includes(task))!.features;
    const outputs: Record<string, Tensor> = { relation: featuresFor('relation').of('relation') };
    for (const route of routes)
      outputs[route] = model.groundLogits(scope, route, featuresFor(`${route}.ground`), sentences);
    for (const direction of directions) {
      for (const [name, input] of Object.entries(
        model.partnerInputs(direction, featuresFor(`${direction}.partner`)),
      )) {
        if (input) outputs[`${direction}.${name}`] = input;
      }
    }
    return outputs;
  });
  const tagPartners = byKey(directions, (direction) =>
    compile<{ own: Field; other: Field; pooled?: Field; cells: Cells }>((scope, { cells, ...inputs }) => ({
      logits: model.partnerLogits(scope, direction, inputs, cells),
    })),
  );
  const classify = compile<{ tokens: Field; pairs: Pairs }>((scope, { tokens, pairs }) => ({
    logits: model.relationLogits(scope, tokens, pairs, false),
  }));

  return (windows, decoding) => {
    const { rows, sentences } = sentencesOf(model.encoder, windows);
    const read = readSentences(sentences);
    const proposals = nothingFound(rows);
    for (const route of routes) {
      followRoute(
        proposals,
        rows,
        route,
        decodeRows(model.scheme, rows, read[route], decoding),
        (readings) => {
          const [own, other] = ['own', 'other'].map((name) => carried(read[`${route}.${name}`], rows.size));
          const pooled = read[`${route}.pooled`] && carried(read[`${route}.pooled`], sentences.count);
          const { logits } = tagPartners[route as Direction]({ own, other, pooled, cells: readings.cells });
          return decodeRows(model.scheme, readings.rows, logits, decoding);
        },
      );
    }

    const found = proposals.map(({ ground }): Found => ({ ground, links: [] }));
    const least = logitOf(decoding.threshold);
    for (const chunk of chunksOf(proposals.flatMap(candidatePairs), PAIRS_AT_ONCE, () => 1)) {
      const logits = tf.tidy(() =>
        classify({
          tokens: carried(read.relation, rows.size),
          pairs: pairsOf(rows, chunk, model.spec.network).pairs,
        }).logits.dataSync(),
      );
      chunk.forEach(({ sentence, subject, object }, index) => {
        for (let relation = 0; relation < model.relations; relation++) {
          const logit = logits[index * model.relations + relation];
          if (logit > least) found[sentence].links.push({ subject, relation, object, score: sigmoid(logit) });
        }
      });
    }
    return found;
  };
}
