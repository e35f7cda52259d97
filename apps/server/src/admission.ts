// Bounds the work that the server takes on. What is past a bound is refused at once.
import type { Example } from '@birte/datasets';
import { type Extractor, type Text, TooLarge } from '@birte/extraction';
import type { MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { every } from 'hono/combine';
import { HTTPException } from 'hono/http-exception';

const MOST_BODY_BYTES = 4e6;
/** What fits in a body as base 64, with room for names. */
export const MOST_FILE_BYTES = 2.5e6;
const MOST_DISCARDED_BYTES = 100e6;
export const MOST_TEXTS = 10_000;
const MOST_OPEN_REQUESTS = 256;
const MOST_WAITING_CHARACTERS = 8e6;

export type Model = Omit<Extractor, 'dispose'>;

export interface Admission {
  /** Goes before a body is read. */
  gate: MiddlewareHandler;
  extract(texts: Text[], signal: AbortSignal): Promise<Example[]>;
}

export function tooManyTexts(): TooLarge {
  return new TooLarge(`A request may have ${MOST_TEXTS} texts at most. Split it.`);
}

function overloaded(): HTTPException {
  return new HTTPException(429, { message: 'The server has too much waiting. Try again shortly.' });
}

export function admissionTo(model: Model): Admission {
  let [openRequests, waitingCharacters] = [0, 0];
  const count: MiddlewareHandler = async (_, next) => {
    if (openRequests >= MOST_OPEN_REQUESTS) throw overloaded();
    openRequests++;
    await next().finally(() => openRequests--);
  };
  const measure = bodyLimit({
    maxSize: MOST_BODY_BYTES,
    async onError({ req }) {
      // Some clients read no answer until they have sent everything, and would see only a broken pipe.
      if (Number(req.header('content-length')) <= MOST_DISCARDED_BYTES)
        await req.raw.body?.pipeTo(new WritableStream());
      throw new TooLarge(`A request may have ${MOST_BODY_BYTES / 1e6} MB at most. Split it.`);
    },
  });
  return {
    gate: every(count, measure),
    async extract(texts, signal) {
      if (texts.length > MOST_TEXTS) throw tooManyTexts();
      const characters = texts.reduce((sum, { text }) => sum + text.length, 0);
      if (waitingCharacters + characters > MOST_WAITING_CHARACTERS) throw overloaded();
      waitingCharacters += characters;
      return model.extract(texts, signal).finally(() => (waitingCharacters -= characters));
    },
  };
}
