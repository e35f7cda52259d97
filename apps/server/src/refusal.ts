import { TooLarge } from '@birte/extraction';
import { UserError } from '@birte/platform';
import type { Context, ErrorHandler } from 'hono';
import { HTTPException } from 'hono/http-exception';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { sitePage } from './pages/site.ts';

const SIGN_IN =
  'This server needs its token. Reload the page, and give the value of BIRTE_TOKEN as the password, with any user name.';

function statusFor(error: Error, { req }: Context): ContentfulStatusCode {
  if (error instanceof HTTPException) return error.status;
  if (error instanceof TooLarge) return 413;
  // A GET brings no input, so the fault is in the server's database or Redis.
  if (error instanceof UserError) return req.method === 'POST' ? 400 : 503;
  return 500;
}

/** A browser that asked for a page gets one. Programs get `{"error"}`. */
export function refusal(hasModel: boolean): ErrorHandler {
  return (error, context) => {
    const { req } = context;
    const status = statusFor(error, context);
    if (status === 500 && !req.raw.signal.aborted) console.error(error);
    if (status === 429) context.header('Retry-After', '1');
    if (req.method !== 'GET' || !req.header('accept')?.startsWith('text/html'))
      return context.json({ error: error.message }, status);
    const page =
      status === 401
        ? { title: 'Sign in', problem: SIGN_IN }
        : { title: 'This page cannot be shown', problem: error.message };
    return context.html(sitePage({ path: req.path, hasModel }, page), status);
  };
}
