import type { Model } from '@birte/core';
import { Predictor } from '@birte/extraction';
import { type Compile, inferenceBody, leavesOf, recordGraph, tf, useTfjs } from '@birte/graph';
import type { Stage } from '../lowering/lower.ts';

/**
 * Records each graph that a model predicts with. It predicts a short text with logits that are all zero, and
 * a threshold below that, so that every stage finds something for the next one, whatever the weights.
 */
export async function recordStages(model: Model): Promise<Map<string, Stage>> {
  useTfjs(tf ?? (await import('@tensorflow/tfjs-core')).default);
  const stages = new Map<string, Stage>();
  const compile: Compile = (name, computation) => async (feed) => {
    const { graph } = stages.getOrInsertComputed(name, () => ({
      graph: recordGraph(inferenceBody(computation), feed),
      feed,
    }));
    const rows = Math.max(...leavesOf(feed).sizes.map(({ value }) => value));
    return Object.fromEntries(
      Object.entries(graph.outputs).map(([output, { node, index }]) => {
        const width = node.outputs![index].shape.at(-1)!;
        return [output, { values: new Float32Array(rows * width), width }];
      }),
    );
  };
  await new Predictor(model, compile).predict([{ text: 'Two words' }], { threshold: 0.25 });
  return stages;
}
