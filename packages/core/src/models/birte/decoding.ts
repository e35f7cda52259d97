// BiRTE's inference: ground entities, then their partners, then the relations of both directions' pairs.
import type { Compile, Computation, Field, Tensor } from '@birte/graph';
import type { Sentences } from '../../encoders/encoder.ts';
import { logitOf, sigmoid } from '../../layers/tagging.ts';
import { carried, chunksOf } from '../../rows.ts';
import { roles } from '../../sampling.ts';
import { cascadePredictor, isDirection, taggerStages } from '../cascade.ts';
import type { Direction, EncodedBatch, Predict, WindowPrediction } from '../network.ts';
import type { Birte, Task } from './network.ts';
import { type Pair, type Pairs, pairsOf } from './pairs.ts';

/** Bounds the memory of the biaffine, which holds a [relations, width] matrix for each subject. */
const PAIRS_AT_ONCE = 512;

/** The distinct pairs that the routes propose. With no direction, that is every ordered pair of entities. */
function candidatePairs({ links, ground: { entities = [] } }: WindowPrediction, sentence: number): Pair[] {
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
  const { network } = model.spec;
  const { routes } = network;
  const groupOf = (task: Task): string => [...model.groups].find(([, tasks]) => tasks.includes(task))![0];

  /** Features are named by encoder and role, so those that both directions read come out once. */
  const encode: Computation<Sentences> = (scope, sentences) => {
    const features = new Map(
      model.groups.keys().map((group) => [group, model.features(scope, group, sentences)]),
    );
    const outputs: Record<string, Tensor> = {
      states: features.values().next().value!.states,
      relation: features.get(groupOf('relation'))!.of('relation'),
    };
    for (const route of routes) {
      outputs[route] = model.groundLogits(scope, route, features.get(groupOf(`${route}.ground`))!, sentences);
      if (!isDirection(route)) continue;
      const group = groupOf(`${route}.partner`);
      const { of, pooled } = features.get(group)!;
      for (const role of ['subject', 'object'] as const) outputs[group + role] = of(role);
      if (pooled) outputs[`${group}pooled`] = pooled();
    }
    return outputs;
  };

  function partnerInputs(
    direction: Direction,
    { rows, sentences, outputs }: EncodedBatch,
  ): { own: Field; other: Field; pooled?: Field } {
    const group = groupOf(`${direction}.partner`);
    return {
      own: carried(outputs[group + roles[direction].ground], rows.size),
      other: carried(outputs[group + roles[direction].partner], rows.size),
      pooled: network.pooler ? carried(outputs[`${group}pooled`], sentences.count) : undefined,
    };
  }

  const taggers = {
    groundScheme: model.scheme,
    partnerScheme: model.scheme,
    partnerInputs,
    partnerLogits: model.partnerLogits,
  };
  const propose = cascadePredictor(
    { encoder: model.encoder, routes, encode, ...taggerStages(routes, taggers, compile) },
    compile,
  );
  const classify = compile<{ tokens: Field; pairs: Pairs }>('relation', (scope, { tokens, pairs }) => ({
    logits: model.relationLogits(scope, tokens, pairs, false),
  }));

  return async (windows, decoding) => {
    const { batch, predictions: proposals } = await propose(windows, decoding);
    const { rows, outputs } = batch;
    const predictions = proposals.map((proposal): WindowPrediction => ({ ...proposal, links: [] }));
    const least = logitOf(decoding.threshold);
    for (const chunk of chunksOf(proposals.flatMap(candidatePairs), PAIRS_AT_ONCE, () => 1)) {
      const { logits } = await classify({
        tokens: carried(outputs.relation, rows.size),
        pairs: pairsOf(rows, chunk, network).pairs,
      });
      chunk.forEach(({ sentence, subject, object }, index) => {
        for (let relation = 0; relation < model.relations; relation++) {
          const logit = logits.values[index * model.relations + relation];
          if (logit > least)
            predictions[sentence].links.push({ subject, relation, object, score: sigmoid(logit) });
        }
      });
    }
    return { batch, predictions };
  };
}
