import { hash } from 'node:crypto';
import { raw } from 'hono/html';
import { type Markup, markup } from './markup.ts';

interface Page {
  title: string;
  style: string;
  script?: string;
  body: Markup;
}

/** A page in one file. It runs no other script, and can ask nothing of any server but its own. */
export function htmlDocument({ title, style, script = '', body }: Page): string {
  const policy = `default-src 'none'; connect-src 'self'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-${hash('sha256', script, 'base64')}'`;
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<title>${title}</title>
<link rel="icon" href="data:,">
<style>${raw(style)}</style>
</head>
<body>
${body}
${script && markup`<script>${raw(script)}</script>`}
</body>
</html>
`.toString();
}
