// The page where one pastes text and sees its triples. It is a plain form, with no script.
import type { Example, Triple } from '@birte/datasets';
import { type Markup, markup, style } from '@birte/report';
import { raw } from 'hono/html';

const ownStyle = `
textarea { display: block; width: 100%; padding: 0.7rem; border: 1px solid var(--rule); border-radius: 8px;
  font: inherit; color: inherit; background: var(--page); resize: vertical; }
button { margin: 0.7rem 0; padding: 0.45rem 1.4rem; border: 0; border-radius: 6px;
  font: inherit; font-weight: 600; color: var(--page); background: var(--link); cursor: pointer; }
details { font-size: 0.85rem; color: var(--faint); }
article { padding-inline: 0; }
article p { white-space: pre-wrap; }
mark { padding: 0.05em 0.1em; }
.subject { color: var(--good); background: var(--good-tint); }
.object { color: var(--warn); background: var(--warn-tint); }
.both { color: var(--ink); background: linear-gradient(var(--good-tint) 50%, var(--warn-tint) 50%); }
`;

/** By a character's bits: 1 in a subject, and 2 in an object. */
const roleNames = ['', 'subject', 'object', 'both'];

export function navigation(hasModel: boolean): Markup {
  return markup`<nav style="margin: 0 0 1.2rem">${
    hasModel && markup`<a href="/">Extract</a>`
  }<a href="/report">Report</a><a href="/queue">Queue</a></nav>`;
}

function highlighted({ text, triples }: Example): (Markup | string)[] {
  const roles = new Uint8Array(text.length);
  for (const { subject, object } of triples)
    [subject, object].forEach(({ start, end }, bit) => {
      for (let at = start!; at < end!; at++) roles[at] |= 1 << bit;
    });
  const pieces = [];
  for (let start = 0, end = 1; start < text.length; end++) {
    if (roles[end] === roles[start]) continue;
    const [piece, role] = [text.slice(start, end), roleNames[roles[start]]];
    pieces.push(role ? markup`<mark class="${role}">${piece}</mark>` : piece);
    start = end;
  }
  return pieces;
}

function tripleMarkup({ subject, relation, object, score }: Triple): Markup {
  return markup`<li><small>${score?.toFixed(2)}</small><span><mark class="subject">${
    subject.text
  }</mark> <i>${relation}</i> <mark class="object">${object.text}</mark></span></li>`;
}

function resultsMarkup(results: Example[]): Markup {
  const count = results.reduce((sum, { triples }) => sum + triples.length, 0);
  const articles = results
    .filter(({ text }) => text.trim())
    .map(
      (result) =>
        markup`<article><p dir="auto">${highlighted(result)}</p><ul>${result.triples.map(tripleMarkup)}</ul></article>`,
    );
  return markup`<h2>${count || 'No'} ${count === 1 ? 'triple' : 'triples'}
<small><mark class="subject">subject</mark> <mark class="object">object</mark> <mark class="both">both</mark></small></h2>${articles}`;
}

/** `results` has one for each line that was pasted. */
export function pastePage(relations: string[], results?: Example[]): Markup {
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>birte extract</title>
<style>${raw(style + ownStyle)}</style>
</head>
<body>${navigation(true)}
<header><h1>birte extract</h1><p><label for="text">Paste some text. Each line is read by itself.</label></p></header>
<main>
<form method="post" action="/" enctype="multipart/form-data">
<textarea id="text" name="text" rows="6" dir="auto" required autofocus>
${results?.map(({ text }) => text).join('\n')}</textarea>
<button>Extract</button>
</form>
<details><summary>The relations that this model knows (${relations.length})</summary>${relations.join(', ')}</details>
${results && resultsMarkup(results)}
</main>
</body>
</html>
`;
}
