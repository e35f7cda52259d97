import { html, raw } from 'hono/html';
import type { HtmlEscapedString } from 'hono/utils/html';
import type { Picture } from '../plots/draw.ts';

export type Markup = HtmlEscapedString;

/** An HTML template that escapes every string put into it. Nothing here is a promise, so neither is it. */
export const markup = html as (strings: TemplateStringsArray, ...values: unknown[]) => Markup;

/** Pictures from plots/, whose text the DOM has escaped. */
export function figures(pictures: Picture[]): Markup {
  return markup`<div class="figures">${pictures.map(({ svg }) => markup`<figure>${raw(svg)}</figure>`)}</div>`;
}

export interface Choice {
  /** What the address holds. */
  value: string;
  text?: string;
}

/** The page's address keeps the choice under `name`. */
export function menu(label: string, name: string, choices: Choice[]): Markup {
  const options = choices.map(({ value, text = value }) => markup`<option value="${value}">${text}</option>`);
  return markup`<label class="menu">${label} <select name="${name}" autocomplete="off">${options}</select></label>`;
}

export function checkbox(label: Markup | string, name: string, value = 'on', isChecked = false): Markup {
  return markup`<label class="check"><input type="checkbox" name="${name}" value="${value}" autocomplete="off"${
    isChecked && raw(' checked')
  }>${label}</label>`;
}

/** A menu that shows one of several panels, each of which names itself. Without scripts, all of them show. */
export function switcher(label: string, name: string, panels: (Choice & { content: Markup })[]): Markup {
  if (panels.length === 1) return panels[0].content;
  return markup`<div class="switcher">${menu(label, name, panels)}${panels.map(
    ({ content }) => markup`<div class="panel">${content}</div>`,
  )}</div>`;
}

export function notesMarkup(notes: (Markup | string | false)[]): Markup {
  return markup`<ul class="notes">${notes.map((note) => note && markup`<li>${note}</li>`)}</ul>`;
}
