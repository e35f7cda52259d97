// What the page opens on: the best score on each dataset beside the paper's, and how the claims fared.
import { claims, paperModel, publishedFigure, rowName } from '@birte/experiments';
import { type Family, judge, verdicts } from '../comparisons.ts';
import type { Configuration } from '../configurations.ts';
import type { Contents } from '../contents.ts';
import { datasetLabel, type Edition, shownByDataset } from '../edition.ts';
import { groupBy, sortBy } from '../grouping.ts';
import { readingOf } from '../measures.ts';
import { slotTitle } from '../setup.ts';
import { type Cell, deviationText } from '../table.ts';
import { measuredCell, signNotes } from '../tables/cells.ts';
import { type Markup, markup, notesMarkup } from './markup.ts';
import { profileMarkup } from './terms-markup.ts';

interface Score {
  edition: Edition;
  configuration: Configuration;
  cell: Cell;
}

const highestFirst = (scores: Score[]): Score[] => sortBy(scores, ({ cell }) => [-(cell.value ?? 0)]);
const labelOf = ({ edition, configuration }: Score): string =>
  datasetLabel(edition, configuration.dataset.name);

function bestScores(edition: Edition): Score[] {
  return shownByDataset(edition).map(({ configurations }) => {
    const scores = configurations.map((configuration) => ({
      edition,
      configuration,
      cell: measuredCell([configuration], readingOf('f1'))!,
    }));
    return highestFirst(scores)[0];
  });
}

/** `scores` has each profile's best on one dataset. */
function cardMarkup(scores: Score[]): Markup {
  const [best] = scores;
  const published = best.edition.own
    ? undefined
    : publishedFigure(paperModel, best.configuration.dataset, 'f1');
  const lines = scores.map(
    ({ edition, configuration, cell }) =>
      markup`<li><b>${cell.text}<sup>${cell.marks}</sup></b><span><a href="#${edition.id}/configurations">${
        edition.profile
      }</a>: ${slotTitle(configuration)}, n&nbsp;=&nbsp;${cell.n}</span></li>`,
  );
  return markup`<div class="card"><h3>${labelOf(best)}</h3><div class="scores">
<p><strong>${best.cell.text}</strong><sup>${best.cell.marks}</sup> ${deviationText(best.cell)}<small>best measured F1</small></p>${
    published !== undefined &&
    markup`<p class="published"><strong>${published.toFixed(1)}</strong><small>the paper's ${rowName(paperModel)}</small></p>`
  }</div><ul>${lines}</ul></div>`;
}

function tallyMarkup(family: Family): Markup {
  const found = Map.groupBy(
    claims.flatMap((claim) => judge(claim, family)?.verdict ?? []),
    (verdict) => verdict,
  );
  const counts = verdicts
    .filter((verdict) => found.has(verdict))
    .map(
      (verdict) =>
        markup` <span class="pill ${verdict.replace(' ', '-')}">${found.get(verdict)?.length} ${verdict}</span>`,
    );
  return markup`<li>The paper's claims on <b>${family.title}</b>: <span>${counts}</span></li>`;
}

/** The cards cover all profiles, so that no choice of one hides the best score. */
export function findingsMarkup({ edition, families }: Contents, editions: Edition[]): Markup {
  const cards = groupBy(editions.flatMap(bestScores), labelOf)
    .map(highestFirst)
    .filter((scores) => scores.some((score) => score.edition.own?.label === edition.own?.label));
  return markup`<div class="cards">${cards.map(cardMarkup)}</div>${notesMarkup([
    'Under each profile, the configuration with the highest mean test F1 over its n seeds.',
    ...signNotes(cards.flat().map(({ cell }) => cell)),
  ])}<h3>The rest of this page: ${edition.label}</h3>${profileMarkup(edition.profile)}<ul class="tally">${families.map(tallyMarkup)}</ul>`;
}
