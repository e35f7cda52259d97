import { readLines } from '@birte/datasets';
import { messageOf, UserError } from '@birte/platform';

/** An id too long for a number, such as a post's, would change in its last digits. */
function keepLongIds(_: string, value: unknown, context?: { source?: string }): unknown {
  return typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER ? context!.source : value;
}

/** The `text` and `id` of each record, in any letter case. */
export async function* jsonTextRecords(file: string): AsyncGenerator<{ text: string; id?: string | number }> {
  let line = 0;
  for await (const content of readLines(file)) {
    line++;
    if (!content.trim()) continue;
    let fields: [string, unknown][];
    try {
      fields = Object.entries(JSON.parse(content, keepLongIds) ?? {});
    } catch (error) {
      throw new UserError(
        `${file}, line ${line}: this is not JSON (${messageOf(error)}). JSON Lines has one record a line.`,
      );
    }
    const [text, id] = ['text', 'id'].map(
      (name) =>
        (fields.find(([key]) => key === name) ?? fields.find(([key]) => key.toLowerCase() === name))?.[1],
    );
    // A data frame's empty cell is written as null.
    if (typeof text !== 'string' && text !== null)
      throw new UserError(`${file}, line ${line}: the record has no string in "text".`);
    if (id != null && typeof id !== 'string' && typeof id !== 'number')
      throw new UserError(`${file}, line ${line}: "id" is neither a string nor a number.`);
    yield { text: text ?? '', id: id ?? undefined };
  }
}
