// Label Studio's tasks with predictions, and the labelling config that shows them.
import { UNTYPED } from '@birte/datasets';
import { escapeUTF8 } from 'entities';
import { type Annotation, annotationOf, type LabellingWriter } from './annotation.ts';
import { uncertainty } from './uncertainty.ts';

/** Label Studio counts code points, and CRLF as two. */
function toCodePoints(text: string): (offset: number) => number {
  if (!/[\u{10000}-\u{10FFFF}]/u.test(text)) return (offset) => offset;
  const counts = new Uint32Array(text.length + 1);
  for (let at = 0; at < text.length; at++)
    counts[at + 1] = counts[at] + (text.codePointAt(at)! > 0xffff ? 0 : 1);
  return (offset) => counts[offset];
}

function resultsOf({ text, spans, relations }: Annotation): object[] {
  const at = toCodePoints(text);
  const regions = spans.map(({ start, end, label, score }, index) => ({
    id: `e${index}`,
    type: 'labels',
    from_name: 'label',
    to_name: 'text',
    value: { start: at(start), end: at(end), text: text.slice(start, end), labels: [label] },
    score,
  }));
  // The editor drops a second relation between the same two regions, so one carries all their labels.
  const pairs = Map.groupBy(relations, ({ from, to }) => `${from} ${to}`).values();
  const arrows = pairs.map((pair) => ({
    type: 'relation',
    from_id: `e${pair[0].from}`,
    to_id: `e${pair[0].to}`,
    direction: 'right',
    labels: pair.map(({ label }) => label),
  }));
  return [...regions, ...arrows];
}

/** Writes one JSON array, so each file needs a writer of its own. */
export function labelStudioWriter(): LabellingWriter {
  let separator = '\n';
  return {
    header: '[',
    *write(example, position) {
      const annotation = annotationOf(example, position);
      if (!annotation) return;
      const prediction = {
        model_version: 'birte',
        score: 1 - uncertainty(example),
        result: resultsOf(annotation),
      };
      const data = { text: annotation.text, origin: annotation.origin };
      yield separator + JSON.stringify({ data, predictions: [prediction] });
      separator = ',\n';
    },
    footer: '\n]\n',
  };
}

/** The labelling config for a model's labels. Label Studio refuses a prediction whose type it lacks. */
export function labelStudioConfig({
  types = [],
  relations,
}: {
  types?: string[];
  relations: string[];
}): string {
  const tags = (tag: string, names: string[]): string[] =>
    names.map((name) => `    <${tag} value="${escapeUTF8(name.toWellFormed())}"/>`);
  return [
    '<View>',
    '  <Relations choice="multiple">',
    ...tags('Relation', relations),
    '  </Relations>',
    '  <Labels name="label" toName="text">',
    ...tags('Label', types.length > 0 ? types : [UNTYPED]),
    '  </Labels>',
    '  <Text name="text" value="$text"/>',
    '</View>\n',
  ].join('\n');
}
