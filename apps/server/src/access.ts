// Who may use the server. Without a token, that is this machine's programs and the server's own pages.
import { isIPv4 } from 'node:net';
import { UserError } from '@birte/platform';
import type { MiddlewareHandler } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { auth } from 'hono/utils/basic-auth';
import { timingSafeEqual } from 'hono/utils/buffer';

const SHORTEST_TOKEN = 16;

function isLoopback(host: string): boolean {
  return (
    ['localhost', '::1', '[::1]'].includes(host.toLowerCase()) || (isIPv4(host) && host.startsWith('127.'))
  );
}

export function checkExposure(host: string, token: string | undefined): void {
  const advice = `Set BIRTE_TOKEN to ${SHORTEST_TOKEN} or more ASCII characters with no space, such as the output of \`openssl rand -hex 16\`.`;
  if (token === undefined && !isLoopback(host))
    throw new UserError(`Other machines may reach "${host}", so serving there needs a token. ${advice}`);
  if (token !== undefined && (token.length < SHORTEST_TOKEN || /[^!-~]/.test(token)))
    throw new UserError(`This token will not do. ${advice}`);
}

/** Programs send the token as a bearer, and browsers as the password that they ask for. */
async function hasToken(request: Request, token: string): Promise<boolean> {
  const bearer = /^Bearer +(\S+)$/i.exec(request.headers.get('authorization') ?? '')?.[1];
  return timingSafeEqual(token, bearer ?? auth(request)?.password ?? '');
}

export function guard(token: string | undefined): MiddlewareHandler {
  return async (context, next) => {
    const { req } = context;
    const { host, hostname } = new URL(req.url);
    // Another site can point a name of its own at this machine, but it cannot know the token.
    if (token === undefined && !isLoopback(hostname))
      throw new HTTPException(403, {
        message: `The Host is ${hostname}. Use localhost, or set BIRTE_TOKEN to serve under other names.`,
      });
    const origin = req.header('origin');
    const isOwnOrigin = origin === undefined || origin.replace(/^https?:\/\//, '') === host;
    // Browsers send no Origin for an image or a script. A link that a person follows is welcome.
    const isEmbedded =
      ['cross-site', 'same-site'].includes(req.header('sec-fetch-site') ?? '') &&
      req.header('sec-fetch-dest') !== 'document';
    if (!isOwnOrigin || isEmbedded)
      throw new HTTPException(403, { message: 'Pages of another Origin may not use this server.' });
    if (token !== undefined && !(await hasToken(req.raw, token))) {
      context.header('WWW-Authenticate', 'Basic realm="birte"');
      throw new HTTPException(401, {
        message: 'Send the token as "Authorization: Bearer TOKEN", or as the password of any user.',
      });
    }
    await next();
  };
}
