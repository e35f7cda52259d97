// DyGIE, DyGIE++ and PURE. A record is a document. Token offsets count from its start, end inclusive.
import { UserError } from '@birte/platform';
import { z } from 'zod';
import type { Labels } from '../example.ts';
import { countBefore } from '../token-range.ts';
import {
  type Given,
  type JsonFormat,
  jsonFormat,
  list,
  MAX_ENTITIES,
  MAX_TRIPLES,
  offset,
  relationName,
  tokenList,
} from './format.ts';
import { joinTokens } from './tokens.ts';

// Predictions go on with a logit and a probability.
const entityLists = list(list(z.tuple([offset, offset, z.string()], z.unknown()), MAX_ENTITIES)).optional();
const relationLists = list(
  list(z.tuple([offset, offset, offset, offset, relationName], z.unknown()), MAX_TRIPLES),
).optional();
const schema = z.object({
  sentences: list(tokenList),
  ner: entityLists,
  relations: relationLists,
  predicted_ner: entityLists,
  predicted_relations: relationLists,
});
type Document = z.output<typeof schema>;

/** For each sentence, the last sentence that one of its labels ties it to. */
function reachOf({ sentences, ...lists }: Document, starts: number[]): number[] {
  const reach = sentences.map((_, index) => index);
  const sentenceOf = (token: number): number => countBefore(starts, (start) => start > token) - 1;
  for (const [key, bySentence] of Object.entries(lists)) {
    if (!bySentence) continue;
    if (bySentence.length !== sentences.length)
      throw new UserError(`${key}: expected one list for each sentence`);
    for (const [index, labels] of bySentence.entries())
      for (const label of labels) {
        const tokens = label.slice(0, key.endsWith('ner') ? 2 : 4) as number[];
        const [first, last] = [Math.min(...tokens), Math.max(...tokens)].map(sentenceOf);
        if (index < first || index > last || last >= sentences.length)
          throw new UserError(
            `${key}[${index}]: tokens ${tokens.join(', ')} are not those of its sentence, ${starts[index]} to ` +
              `${starts[index + 1] - 1}. Offsets count from the start of the document`,
          );
        reach[first] = Math.max(reach[first], last);
      }
  }
  return reach;
}

/** The example for the sentences from `first` up to, but without, `stop`. */
function exampleOf(document: Document, first: number, stop: number, before: number): Given {
  const { text, between } = joinTokens(document.sentences.slice(first, stop).flat());
  function labelsOf(ner: Document['ner'] = [], relations: Document['relations'] = []): Labels {
    const span = (from: number, to: number, type?: string): ReturnType<typeof between> =>
      between(from - before, to + 1 - before, type);
    return {
      entities: ner
        .slice(first, stop)
        .flat()
        .map(([from, to, type]) => span(from, to, type)),
      triples: relations
        .slice(first, stop)
        .flat()
        .map(([subjectFirst, subjectLast, objectFirst, objectLast, relation]) => ({
          subject: span(subjectFirst, subjectLast),
          relation,
          object: span(objectFirst, objectLast),
        })),
    };
  }
  const { ner, relations, predicted_ner, predicted_relations } = document;
  const predicted = (predicted_ner ?? predicted_relations) && labelsOf(predicted_ner, predicted_relations);
  return { text, ...labelsOf(ner, relations), predicted, status: relations ? undefined : 'predicted' };
}

const recognises: JsonFormat['recognises'] = (record) =>
  'sentences' in record && ('relations' in record || 'predicted_relations' in record);

export const dygie: JsonFormat = {
  readsPredictions: true,
  ...jsonFormat('DyGIE', recognises, schema, (document, note) => {
    const starts = [0];
    for (const tokens of document.sentences) starts.push(starts.at(-1)! + tokens.length);
    const reach = reachOf(document, starts);
    const examples: Given[] = [];
    for (let first = 0, stop = 1; first < reach.length; first = stop++) {
      for (let index = first; index < stop; index++) stop = Math.max(stop, reach[index] + 1);
      if (stop > first + 1)
        note('runs of sentences read as one text, because a label crosses them', 'change');
      examples.push(exampleOf(document, first, stop, starts[first]));
    }
    return examples;
  }),
};
