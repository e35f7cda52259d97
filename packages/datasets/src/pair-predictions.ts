import { UserError } from '@birte/platform';
import { alignExample } from './align.ts';
import type { Example, Triple } from './example.ts';
import { describePlace } from './json-records.ts';
import { plainForm } from './mentions.ts';
import { readFiles, type Reading } from './read-file.ts';

/** A text's gold triples and predicted ones. */
export interface Paired {
  gold: Triple[];
  triples: Triple[];
}

/** Predictions are aligned to the gold text, so that both sides spell their spaces alike. */
function pair(gold: Example, triples: Triple[]): Paired {
  return { gold: gold.triples, triples: alignExample({ text: gold.text, triples }).triples };
}

type Side = Pick<Reading, 'examples' | 'places' | 'predicted'>;

/** Examples in memory stand where they would in a file of JSON Lines. */
async function sideOf(given: string | Example[], name: string): Promise<Side> {
  if (typeof given === 'string') return readFiles([given]);
  if (given.length === 0) throw new UserError(`There is no text in ${name}.`);
  const places = given.map((_, index) => ({ file: name, record: index + 1, line: index + 1 }));
  return { examples: given.map((example) => alignExample(example)), places, predicted: new Map() };
}

function pairByText(predictions: Side, gold: Side): Paired[] {
  const mismatch = (reading: Side, index: number, other: Side): UserError =>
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
 * Joins predictions to their gold triples, from `gold` or else from their own records. The two sides must
 * have the same texts, in any order; white space and the composition of accents may differ.
 */
export async function pairPredictions(
  predicted: string | Example[],
  gold?: string | Example[],
): Promise<Paired[]> {
  const predictions = await sideOf(predicted, 'the predictions');
  if (gold !== undefined) return pairByText(predictions, await sideOf(gold, 'the gold examples'));
  return predictions.examples.map((example, index) => {
    const triples = predictions.predicted.get(example);
    if (triples) return pair(example, triples);
    throw new UserError(
      `${describePlace(predictions.places[index])} does not have both "predict" and "truth". Name the gold file with --gold.`,
    );
  });
}
