import { runCount } from '../configurations.ts';
import type { Contents } from '../contents.ts';
import type { Edition } from '../edition.ts';
import type { ErrorSamples } from '../error-samples.ts';
import { sortBy } from '../grouping.ts';
import type { Picture } from '../plots/draw.ts';
import { heading, type Table } from '../table.ts';
import { browserFile } from './browser-file.ts';
import { curveBrowser } from './curve-browser.ts';
import { htmlDocument } from './document.ts';
import { errorBrowser } from './error-browser.ts';
import { findingsMarkup } from './findings.ts';
import { figures, type Markup, markup, menu, switcher } from './markup.ts';
import { tableMarkup } from './table-markup.ts';
import { termsMarkup, variantsMarkup } from './terms-markup.ts';

interface Section {
  id: string;
  /** Its name in the list of links. */
  link: string;
  title: string;
  body: Markup;
}

function section(id: string, title: string, body: Markup): Section {
  const link = id.replace('table-casrel', 'CasRel').replace('-', ' ');
  return { id, link: link[0].toUpperCase() + link.slice(1), title, body };
}

function sectionsOf(contents: Contents, editions: Edition[], errors: ErrorSamples | null): Section[] {
  const { edition, claims, typed, effects, learningCurves, papers, details, breakdowns } = contents;
  const ofTable = (table: Table): Section => section(table.id, heading(table), tableMarkup(table, edition));
  const terms = section('terms', 'Terms', termsMarkup());
  if (edition.shown.length === 0) {
    const body = markup`<p>No run of this profile has finished on the papers' datasets, so the tables hold only quoted figures. Each gives the command that fills it.</p>`;
    return [section('findings', 'Findings', body), ...papers.map(ofTable), terms];
  }
  const overlap = breakdowns.map(({ dataset, plots }) => ({ value: dataset, content: figures(plots) }));
  const ofPictures = (id: string, title: string, pictures: Picture[], after: Markup | false): Section[] =>
    pictures.length > 0
      ? [section(id, title, markup`<div class="beside">${figures(pictures)}${after}</div>`)]
      : [];
  return [
    section('findings', 'Findings', findingsMarkup(contents, editions)),
    ...typed.map(ofTable),
    ...ofPictures('learning-curve', 'F1 by share of the training data', learningCurves, false),
    ...claims.slice(0, 1).map(ofTable),
    ...ofPictures('effects', 'Effects of the ablations', effects, variantsMarkup()),
    ...papers.map(ofTable),
    ...claims.slice(1).map(ofTable),
    section('overlap', 'F1 by overlap class and number of triples', switcher('Dataset', 'overlap', overlap)),
    section('curves', 'Training curves', curveBrowser(edition)),
    ...(errors ? [section('errors', 'Errors', errorBrowser(edition, errors))] : []),
    ...details.map(ofTable),
    terms,
  ];
}

/** The whole report in one file, which loads nothing else. It opens on the first edition that has runs. */
export function toPage(all: Contents[], errors: ErrorSamples | null): string {
  const editions = all.map(({ edition }) => edition);
  const parts = sortBy(all, ({ edition }) => [edition.shown.length > 0 ? 0 : 1]).map((contents) => ({
    ...contents.edition,
    sections: sectionsOf(contents, editions, errors),
  }));
  const choices = parts.map(({ id, profile, own, shown }) => ({
    value: id,
    text: `${profile}${own ? ` on ${own.label}` : ''} (runs: ${runCount(shown)})`,
  }));
  const links = parts.map(
    ({ id, sections }) =>
      markup`<nav data-edition="${id}" aria-label="Sections">${sections.map(
        (one) => markup`<a href="#${id}/${one.id}">${one.link}</a>`,
      )}</nav>`,
  );
  const panels = parts.map(
    ({ id, label, sections }) =>
      markup`<div data-edition="${id}">${sections.map(
        (one) =>
          markup`<section id="${id}/${one.id}" tabindex="-1"><h2>${one.title}${
            !['findings', 'terms'].includes(one.id) && markup` <small>${label}</small>`
          }</h2>${one.body}</section>\n`,
      )}</div>`,
  );
  return htmlDocument({
    title: 'birte report',
    style: browserFile(import.meta, 'report.page.css'),
    script: browserFile(import.meta, 'report.page.ts'),
    body: markup`<div class="report"><header><h1>birte report</h1>${menu('Profile', 'edition', choices)}${links}</header>
<main data-top="${editions[0].id}">${panels}</main></div>`,
  });
}
