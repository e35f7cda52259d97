import { isUtf8 } from 'node:buffer';
import { messageOf, UserError } from '@birte/platform';
import { z } from 'zod';
import { MOST_TEXTS, tooManyTexts } from './admission.ts';

/** `{"text": "", "id": 1},` has five marks. The rest is room for a wrong key, which has its own message. */
const MOST_MARKS = 6 * MOST_TEXTS;
const [QUOTE, BACKSLASH, ...MARKS] = Buffer.from('"\\[{:,');

/** Parsing takes tens of bytes for each value, and every value follows one of these marks outside a string. */
function checkValueCount(bytes: Uint8Array): void {
  let [marks, isInString] = [0, false];
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === QUOTE) isInString = !isInString;
    else if (byte === BACKSLASH) at++;
    else if (!isInString && MARKS.includes(byte) && ++marks > MOST_MARKS) throw tooManyTexts();
  }
}

/** Stops at the first wrong item, where `z.array` would describe every one. */
export function listOf<Item>(item: z.ZodType<Item>): z.ZodType<Item[]> {
  return z.custom<Item[]>((list) => Array.isArray(list) && list.every((one) => item.safeParse(one).success));
}

/** `advice` says what a right body looks like. */
export async function readJsonBody<Body>(
  request: Request,
  schema: z.ZodType<Body>,
  advice: string,
): Promise<Body> {
  const bytes = await request.bytes();
  if (!isUtf8(bytes)) throw new UserError('The body is not UTF-8 text.');
  checkValueCount(bytes);
  let json: unknown;
  try {
    json = JSON.parse(new TextDecoder().decode(bytes));
  } catch (error) {
    throw new UserError(`The body is not JSON: ${messageOf(error)}. ${advice}`);
  }
  const body = schema.safeParse(json);
  if (!body.success) throw new UserError(`The body has other keys or types than expected. ${advice}`);
  return body.data;
}
