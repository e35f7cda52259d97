// What all the server's pages have: the links between them, and a place for what went wrong.
import { browserFile, htmlDocument, type Markup, markup } from '@birte/report';

/** Where a page is in the site, and whether the site has a model. */
export interface Place {
  path: string;
  hasModel: boolean;
}

export function siteLinks({ path, hasModel }: Place): Markup {
  const pages = { ...(hasModel && { '/': 'Extract' }), '/report': 'Report', '/queue': 'Queue' };
  return markup`<nav class="site" aria-label="Pages"><b>birte</b>${Object.entries(pages).map(
    ([href, name]) =>
      markup`<a href="${href}" aria-current="${href === path ? 'page' : 'false'}">${name}</a>`,
  )}</nav>`;
}

interface SitePage {
  title: string;
  /** A file in browser/. */
  script?: string;
  problem?: string;
  body?: Markup;
}

export function sitePage(place: Place, { title, script, problem, body }: SitePage): string {
  return htmlDocument({
    title: `${title} · birte`,
    style: browserFile(import.meta, 'site.page.css'),
    script: script && browserFile(import.meta, script),
    body: markup`${siteLinks(place)}<main><h1>${title}</h1><p role="alert" tabindex="-1">${problem}</p>${body}</main>`,
  });
}

export const countOf = (count: number, one: string, many = `${one}s`): string =>
  `${count} ${count === 1 ? one : many}`;
