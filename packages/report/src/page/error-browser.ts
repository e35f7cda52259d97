import type { Edition } from '../edition.ts';
import type { ErrorSample, ErrorSamples } from '../error-samples.ts';
import { slotTitle } from '../setup.ts';
import { type Choice, type Markup, markup, menu, notesMarkup, switcher } from './markup.ts';
import { mistakeMarkup } from './mistake-markup.ts';

const KEY = markup`<p class="key">Entities: <mark class="correct">correct</mark> in gold and predicted triples,
<mark class="missed">missed</mark> only in gold ones, <mark class="spurious">spurious</mark> only in predicted ones.</p>`;

function filtersMarkup({ mistakes }: ErrorSample): Markup {
  const triples = mistakes.flatMap(({ missed, spurious }) => [...missed, ...spurious]);
  const relations = [...new Set(triples.map(({ relation }) => relation))].sort();
  const choices = (any: string, values: string[]): Choice[] => [
    { value: '', text: any },
    ...values.map((value) => ({ value })),
  ];
  return markup`<div class="tools">${menu('Kind', 'kind', choices('any mistake', ['missed', 'spurious']))}${menu(
    'Relation',
    'relation',
    choices('any relation', relations),
  )}<label class="menu">Find <input type="search" name="find" autocomplete="off"></label></div>`;
}

function sampleMarkup(name: string, sample: ErrorSample): Markup {
  const { run, sentences, wrong, mistakes } = sample;
  return markup`<div class="errors"><h3>${name}</h3>
<p>Test sentences with a mistake: ${wrong} of ${sentences}, in run <code>${run.runId}</code> (seed ${run.spec.seed}).${
    mistakes.length < wrong &&
    markup` These are ${mistakes.length} of them, drawn at random. <code>--errors all</code> shows all.`
  }</p>${
    wrong > 0 &&
    markup`${filtersMarkup(sample)}${KEY}<p class="count" role="status"></p>
<div class="mistakes" tabindex="0" role="group" aria-label="Mistakes">${mistakes.map((mistake) => mistakeMarkup(mistake, run.result.test.match))}</div>`
  }</div>`;
}

export function errorBrowser({ shown }: Edition, { samples, unread }: ErrorSamples): Markup {
  const panels = shown.flatMap((configuration) => {
    const sample = samples.get(configuration);
    const text = `${configuration.dataset.label}: ${slotTitle(configuration)}`;
    return sample ? [{ value: configuration.configId, text, content: sampleMarkup(text, sample) }] : [];
  });
  const skipped = shown.filter((configuration) => unread.has(configuration)).length;
  const lacking = shown.length - panels.length - skipped;
  return markup`${panels.length > 0 && switcher('Model', 'errors', panels)}${notesMarkup([
    panels.length > 0 && 'One seed of each configuration is shown.',
    skipped > 0 &&
      markup`Configurations left out to keep the report quick: ${skipped}. <code>--errors all</code> adds them.`,
    lacking > 0 && `Configurations with no predictions here: ${lacking}. An export carries none.`,
  ])}`;
}
