// BiRTE's five losses (Eq. 5, 7 and 8), all under teacher forcing.
import { type Fed, type Field, floats, type Scope, sigmoidCrossEntropy, type Tensor } from '@birte/graph';
import type { Sentences } from '../../encoders/encoder.ts';
import { targetsOf } from '../../layers/tagging.ts';
import type { Rows } from '../../rows.ts';
import type { Sample } from '../../sampling.ts';
import { byKey, goldEntities, sampledSentences, teacherForced } from '../cascade.ts';
import { type Direction, type Part, part, type Route } from '../network.ts';
import type { Birte, Features, Task } from './network.ts';
import { type Pairs, pairsOf } from './pairs.ts';

interface Objective<Feed = unknown> {
  feed(batch: Sample[], rows: Rows): Feed;
  loss(scope: Scope, features: Features, sentences: Fed<Sentences>, feed: Fed<Feed>): Tensor;
}

const objective = <Feed>(definition: Objective<Feed>): Objective => definition as Objective;

function groundObjective(model: Birte, route: Route): Objective {
  return objective({
    feed: (batch, rows) =>
      targetsOf(model.scheme, rows, goldEntities(batch, route), model.spec.train.lossAverage),
    loss: (scope, features, sentences, targets) =>
      model.scheme.loss(model.groundLogits(scope, route, features, sentences), targets),
  });
}

function partnerObjective(model: Birte, direction: Direction): Objective {
  return objective({
    feed(batch, sentenceRows) {
      const { rows, conditioned, partners } = teacherForced(batch, sentenceRows, direction);
      const unlabelled = partners.map((gold) => ({
        ...gold,
        spans: gold.spans.map(({ range }) => ({ range, label: 0 })),
      }));
      return {
        conditioned,
        targets: targetsOf(model.scheme, rows, unlabelled, model.spec.train.lossAverage),
      };
    },
    loss: (scope, features, _, { conditioned, targets }) =>
      model.scheme.loss(
        model.partnerLogits(scope, direction, model.partnerInputs(direction, features), conditioned),
        targets,
      ),
  });
}

function relationObjective({ relations, relationLogits, spec: { network, train } }: Birte): Objective {
  const weight = train.relationWeight / (train.relationLoss === 'mean' ? relations : 1);
  const fewSubjects = train.supervision === 'one' && train.batchSize <= 8;
  return objective({
    feed(batch, rows): { pairs: Pairs; labels: Field; weights: Field } {
      const samples = batch.flatMap(({ pairs }, sentence) => pairs.map((pair) => ({ ...pair, sentence })));
      const { size, pairs } = pairsOf(rows, samples, network);
      const labels = new Float32Array(size.value * relations);
      samples.forEach((sample, index) =>
        sample.relations.forEach((relation) => (labels[index * relations + relation] = 1)),
      );
      const weights = new Float32Array(size.value).fill(weight / samples.length, 0, samples.length);
      return { pairs, labels: floats(labels, size, relations), weights: floats(weights, size) };
    },
    loss: (scope, features, _, { pairs, labels, weights }) =>
      sigmoidCrossEntropy(
        relationLogits(scope, features.of('relation'), pairs, fewSubjects),
        labels,
        weights,
      ),
  });
}

function objectiveOf(model: Birte, task: Task): Objective {
  const [route, stage] = task.split('.');
  if (stage === 'ground') return groundObjective(model, route as Route);
  return stage === 'partner' ? partnerObjective(model, route as Direction) : relationObjective(model);
}

/** One part for each encoder. Teacher forcing makes a pipeline's parts independent. */
export function birteParts(model: Birte): Part<Sample>[] {
  return [...model.groups].map(([group, tasks]) => {
    const objectives = byKey(tasks, (task) => objectiveOf(model, task));
    return part({
      name: `${group}model`,
      feed(batch: Sample[], room) {
        const { rows, sentences } = sampledSentences(model.encoder, batch, room);
        return { sentences, tasks: byKey(tasks, (task) => objectives[task].feed(batch, rows)) };
      },
      forward(scope, feed) {
        const features = model.features(scope, group, feed.sentences);
        const losses = byKey(tasks, (task) =>
          objectives[task].loss(scope, features, feed.sentences, feed.tasks[task]),
        );
        return { losses, states: features.states };
      },
    });
  });
}
