import { profileMeanings, rowName, terms, variantMeanings } from '@birte/experiments';
import { type Markup, markup } from './markup.ts';

function definitions(entries: [term: string, meaning: string][]): Markup {
  return markup`<dl class="terms">${entries.map(([term, meaning]) => markup`<div><dt>${term}</dt><dd>${meaning}</dd></div>`)}</dl>`;
}

/** Explains the variants among some rows' names, or else all. */
export function variantsMarkup(names?: string[]): Markup | false {
  const named = variantMeanings.filter(
    ({ rows }) =>
      !names || rows.some((row) => names.some((name) => `${name} `.startsWith(`${rowName(row)} `))),
  );
  return named.length > 0 && definitions(named.map(({ variant, meaning }) => [variant, meaning]));
}

export function profileMarkup(profile: string): Markup | false {
  return (
    Object.hasOwn(profileMeanings, profile) &&
    markup`<p>A profile is a recipe for training. <b>${profile}</b> is ${profileMeanings[profile]}</p>`
  );
}

export function termsMarkup(): Markup {
  const profiles = Object.entries(profileMeanings).map(([name, meaning]): [string, string] => [
    name,
    meaning[0].toUpperCase() + meaning.slice(1),
  ]);
  return markup`${definitions(Object.entries(terms))}<h3>Profiles</h3>${definitions(profiles)}<h3>Variants</h3>${variantsMarkup()}`;
}
