import { UserError } from '@birte/platform';
import { alignExample } from './align';
import type { Example, Triple } from './example';
import { describePlace } from './json-records';
import { plainForm } from './mentions';
import { readFiles, type Reading } from './read-file';

/** A text's gold triples and predicted ones. */
export interface Paired {
  gold: Triple[];
  triples: Triple[];
}

/** Predictions are aligned to the gold text, so that both sides spell their spaces alike. */
function pair(gold: Example, triples: Triple[]): Paired {
  return { gold: gold.triples, triples: alignExample({ text: gold.text, triples }).triples };
}

function pairByText(predictions: Reading, gold: Reading): Paired[] {
  const mismatch = (reading: Reading, index: number, other: Reading): UserError =>
    new UserError(
      `The texts do not match: ${describePlace(reading.places[index])}, ` +
        `${JSON.stringify(reading.examples[index].text.slice(0, 60))}, has no counterpart in ${other.places[0].file}. ` +
        `The predictions have ${predictions.examples.length} texts and the gold file ${gold.examples.length}.`,
    );
  // `extract` answers an empty line with an empty record.
  const counts = ({ text, triples }: Example): boolean => text.trim() !== '' || triples.length > 0;
  /** The gold examples of each text that await a prediction, last first. */
  const waiting = new Map<string, number[]>();
  for (let index = gold.examples.length - 1; index >= 0; index--) {
    const key = plainForm(gold.examples[index].text);
    if (counts(gold.examples[index]) && !waiting.get(key)?.push(index)) waiting.set(key, [index]);
  }
  const pairs = predictions.examples.flatMap((example, index) => {
    if (!counts(example)) return [];
    const partner = waiting.get(plainForm(example.text))?.pop();
    if (partner === undefined) throw mismatch(predictions, index, gold);
    return [pair(gold.examples[partner], predictions.predicted.get(example) ?? example.triples)];
  });
  const unanswered = [...waiting.values()].flat().sort((a, b) => a - b);
  if (unanswered.length > 0) throw mismatch(gold, unanswered[0], predictions);
  return pairs;
}

/**
 * Joins predictions to their gold triples, from `goldFile` or else from their own records. Two files must
 * have the same texts, in any order; white space and the composition of accents may differ.
 */
export async function pairPredictions(predictionFile: string, goldFile?: string): Promise<Paired[]> {
  const predictions = await readFiles([predictionFile]);
  if (goldFile !== undefined) return pairByText(predictions, await readFiles([goldFile]));
  return predictions.examples.map((example, index) => {
    const triples = predictions.predicted.get(example);
    if (triples) return pair(example, triples);
    throw new UserError(
      `${describePlace(predictions.places[index])} does not have both "predict" and "truth". Name the gold file with --gold.`,
    );
  });
}
