import type { Edition } from '../edition.ts';
import { type ErrorSample, type ErrorSamples, SENTENCES_SHOWN } from '../error-samples.ts';
import { slotTitle } from '../setup.ts';
import { type Markup, markup, switcher } from './markup.ts';
import { mistakeMarkup } from './mistake-markup.ts';

function sampleMarkup({ run, sentences, mistakes }: ErrorSample): Markup {
  const extent =
    mistakes.length < SENTENCES_SHOWN
      ? `Test sentences with a mistake: ${mistakes.length} of ${sentences}.`
      : `${SENTENCES_SHOWN} sentences with a mistake, drawn at random from ${sentences} test sentences.`;
  return markup`<p class="notes">Run <code>${run.runId}</code>, seed ${run.spec.seed}. ${extent}</p>
<div class="mistakes" tabindex="0">${mistakes.map((mistake) => mistakeMarkup(mistake, run.result.test.match))}</div>`;
}

export function errorBrowser({ shown }: Edition, { samples, unread }: ErrorSamples): Markup {
  const panels = shown.flatMap((configuration) => {
    const sample = samples.get(configuration);
    const name = `${configuration.dataset.label}: ${slotTitle(configuration)}`;
    return sample ? [{ name, content: sampleMarkup(sample) }] : [];
  });
  const skipped = shown.filter((configuration) => unread.has(configuration)).length;
  const lacking = shown.length - panels.length - skipped;
  const notes = [
    panels.length > 0 &&
      `One seed of each configuration is shown, with at most ${SENTENCES_SHOWN} sentences.`,
    skipped > 0 &&
      markup`Configurations left out to keep the report quick: ${skipped}. <code>--errors all</code> adds them.`,
    lacking > 0 && `Configurations with no predictions here: ${lacking}. An export carries none.`,
  ];
  const search = markup`<label class="menu">Find <input type="search" placeholder="a word, a relation, or spurious"></label>`;
  return markup`<div class="errors">${panels.length > 0 && [search, switcher('Model', panels)]}</div>
<ul class="notes">${notes.map((note) => note && markup`<li>${note}</li>`)}</ul>`;
}
