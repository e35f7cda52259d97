import { html, raw } from 'hono/html';
import type { HtmlEscapedString } from 'hono/utils/html';

export type Markup = HtmlEscapedString;

/** An HTML template that escapes every string put into it. Nothing here is a promise, so neither is it. */
export const markup = html as (strings: TemplateStringsArray, ...values: unknown[]) => Markup;

/** Pictures from plots/, whose text the DOM has escaped. */
export function figures(svgs: string[]): Markup {
  return markup`<div class="figures">${svgs.map((svg) => markup`<figure>${raw(svg)}</figure>`)}</div>`;
}

/** A menu that shows one of several panels. Without scripts, all of them show. */
export function switcher(label: string, panels: { name: string; content: Markup }[], first = 0): Markup {
  if (panels.length === 1) return markup`<p class="only">${panels[0].name}</p>${panels[0].content}`;
  const options = panels.map(
    ({ name }, index) => markup`<option${index === first && raw(' selected')}>${name}</option>`,
  );
  return markup`<div class="switcher"><label class="menu">${label} <select>${options}</select></label>${panels.map(
    ({ content }) => markup`<div class="panel">${content}</div>`,
  )}</div>`;
}
