// doccano's JSONL for a sequence labelling project with relations. Its offsets count UTF-16 units, like ours.
import { annotationOf, type LabellingWriter } from './annotation.ts';

/** doccano guesses a file's encoding, and takes UTF-8 with few accents for a Windows code page. */
function asciiJson(value: unknown): string {
  return JSON.stringify(value).replace(
    /[\u007f-\uffff]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

export function doccanoWriter(): LabellingWriter {
  return {
    header: '',
    *write(example, position) {
      const annotation = annotationOf(example, position);
      if (!annotation) return;
      const { text, origin, spans, relations } = annotation;
      // Every record has the same keys, as the importer fills a missing one with NaN and then fails.
      yield `${asciiJson({
        text,
        origin,
        entities: spans.map(({ start, end, label }, id) => ({
          id,
          label,
          start_offset: start,
          end_offset: end,
        })),
        relations: relations.map(({ from, to, label }, id) => ({
          id,
          from_id: from,
          to_id: to,
          type: label,
        })),
      })}\n`;
    },
    footer: '',
  };
}
