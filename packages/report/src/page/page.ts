import { createHash } from 'node:crypto';
import { raw } from 'hono/html';
import { runCount } from '../configurations.ts';
import type { Contents } from '../contents.ts';
import type { ErrorSamples } from '../error-samples.ts';
import { heading, type Table } from '../table.ts';
import { curveBrowser } from './curve-browser.ts';
import { errorBrowser } from './error-browser.ts';
import { figures, type Markup, markup, switcher } from './markup.ts';
import { script } from './script.ts';
import { style } from './style.ts';
import { tableMarkup } from './table-markup.ts';

interface Section {
  id: string;
  /** Its name in the list of links. */
  link: string;
  title: string;
  body: Markup;
}

function tableSection(table: Table): Section {
  const link = table.number ?? table.id.replace('table-casrel', 'CasRel').replace('-', ' ');
  return { id: table.id, link, title: heading(table), body: tableMarkup(table) };
}

function sectionsOf(
  { edition, claims, effects, papers, details, breakdowns }: Contents,
  errors: ErrorSamples | null,
): Section[] {
  const section = (id: string, title: string, body: Markup): Section => ({ id, link: id, title, body });
  if (edition.shown.length === 0) return papers.map(tableSection);
  const overlap = breakdowns.map(({ dataset, plots }) => ({
    name: dataset,
    content: figures(plots.map(({ svg }) => svg)),
  }));
  return [
    ...claims.slice(0, 1).map(tableSection),
    ...(effects.length > 0
      ? [section('effects', 'Effects of the ablations', figures(effects.map(({ svg }) => svg)))]
      : []),
    ...papers.map(tableSection),
    ...claims.slice(1).map(tableSection),
    section('overlap', 'F1 by overlap class and number of triples', switcher('Dataset', overlap)),
    section('curves', 'Learning curves', curveBrowser(edition)),
    ...(errors ? [section('errors', 'Errors', errorBrowser(edition, errors))] : []),
    ...details.map(tableSection),
  ];
}

function editionMarkup(contents: Contents, errors: ErrorSamples | null): Markup {
  const { label, folder } = contents.edition;
  const sections = sectionsOf(contents, errors);
  const anchor = (id: string): string => (folder ? `${folder}/${id}` : id);
  const links = sections.map(
    ({ id, link }) => markup`<a href="#${anchor(id)}">${link[0].toUpperCase()}${link.slice(1)}</a>`,
  );
  return markup`<nav>${links}</nav>\n${sections.map(
    ({ id, title, body }) =>
      markup`<section id="${anchor(id)}"><h2>${title} <small>${label}</small></h2>${body}</section>\n`,
  )}`;
}

/** The whole report in one file, which loads nothing else. It opens on the first edition that has runs. */
export function toPage(all: Contents[], errors: ErrorSamples | null): string {
  const panels = all.map((contents) => {
    const { own, label, shown } = contents.edition;
    const name = `${label}${own ? '' : " on the papers' datasets"} (runs: ${runCount(shown)})`;
    return { name, content: editionMarkup(contents, errors) };
  });
  const first = Math.max(
    0,
    all.findIndex(({ edition }) => edition.shown.length > 0),
  );
  const hash = createHash('sha256').update(script).digest('base64');
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${hash}'">
<title>birte report</title>
<style>${raw(style)}</style>
</head>
<body>
<header><h1>birte report</h1>
<p>BiRTE, its ablations, CasRel and ETL-Span. Rows in grey italics are quoted from the papers; the rest was measured.</p></header>
<main>${switcher('Show', panels, first)}</main>
<script>${raw(script)}</script>
</body>
</html>
`.toString();
}
