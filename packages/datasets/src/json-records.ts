import { UserError } from '@birte/platform';
import { faultAt, type Place, PlacedError } from './place.ts';

const MAX_RECORD_LENGTH = 50e6;
const MAX_DEPTH = 100;
const [LF, CR, QUOTE, BACKSLASH, OPEN, CLOSE] = [...'\n\r"\\{}'].map((character) => character.charCodeAt(0));

/**
 * Visits the objects of a JSON array, of JSON Lines, or of objects that simply follow one another. It only
 * finds where each ends and leaves it to JSON.parse, so a file is never held whole and a fault has a place.
 * A UserError from `visit` gets the record's place too.
 */
export async function visitJsonRecords(
  file: string,
  blocks: AsyncIterable<string>,
  visit: (value: Record<string, unknown>, place: Place) => void,
): Promise<void> {
  let place: Place = { file, record: 0, line: 1 };
  let [line, depth, inString, inArray, carried] = [1, 0, false, false, ''];
  const fault = (cause: string): UserError => faultAt(place, cause);

  function extended(more: string): string {
    if (carried.length + more.length <= MAX_RECORD_LENGTH) return carried + more;
    throw fault(`the record is longer than ${MAX_RECORD_LENGTH / 1e6} million characters, or a } is missing`);
  }

  function take(json: string): void {
    try {
      visit(JSON.parse(json) as Record<string, unknown>, place);
    } catch (error) {
      if (error instanceof SyntaxError)
        throw fault(`this is not valid JSON (${error.message.replace(/[\s\p{Cc}]+/gu, ' ')})`);
      throw error instanceof UserError && !(error instanceof PlacedError) ? fault(error.message) : error;
    }
  }

  function passBetweenRecords(character: string): void {
    if (character === (inArray ? ']' : '[')) inArray = !inArray;
    else if (!/[\s,]/.test(character))
      throw new UserError(
        `${file}, line ${line}: expected a record, {...}, but found ${JSON.stringify(character)}.`,
      );
  }

  for await (const block of blocks) {
    let start = 0;
    for (let at = 0; at < block.length; at++) {
      const code = block.charCodeAt(at);
      if (code === LF || (code === CR && block.charCodeAt(at + 1) !== LF)) {
        if (inString) throw fault(`a string on line ${line} is not closed`);
        line++;
      } else if (inString) {
        if (code === BACKSLASH) at++;
        else if (code === QUOTE) inString = false;
      } else if (code === OPEN) {
        if (depth++ === 0) [start, place] = [at, { file, record: place.record + 1, line }];
        if (depth > MAX_DEPTH) throw fault(`objects are nested more than ${MAX_DEPTH} deep`);
      } else if (depth === 0) {
        passBetweenRecords(block[at]);
      } else if (code === QUOTE) {
        inString = true;
      } else if (code === CLOSE && --depth === 0) {
        take(extended(block.slice(start, at + 1)));
        carried = '';
      }
    }
    if (depth > 0) carried = extended(block.slice(start));
  }
  if (depth > 0) throw fault('the record is never closed. The file is cut short, or a } is missing');
  if (inArray) throw fault('the file ends after this record, without the closing ]. It may be cut short');
}
