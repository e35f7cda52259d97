// The controls and the data of the training curves. The browser draws them, to fit the axis to those shown.
import { meanAndDeviation } from '@birte/metrics';
import type { EpochRecord } from '@birte/results';
import type { Configuration } from '../configurations.ts';
import { type Edition, mainModels, shownByDataset } from '../edition.ts';
import { colourOf, dashesOf } from '../plots/draw.ts';
import { slotName, slotTitle } from '../setup.ts';
import { checkbox, type Markup, markup, menu, notesMarkup, switcher } from './markup.ts';

/** With more curves than this, only the unchanged models start switched on. */
const MOST_AT_FIRST = 6;
const MOST_POINTS = 200;

/** As JSON, the mean over seeds as far as all of them ran: after that it would jump as seeds drop out. */
function meanCurve({ runs }: Configuration, read: (epoch: EpochRecord) => number): string {
  const length = Math.min(...runs.map(({ result }) => result.epochs.length));
  const stride = Math.ceil(length / MOST_POINTS);
  const meanAt = (index: number): number =>
    meanAndDeviation(runs.map(({ result }) => read(result.epochs[index]))).mean;
  const indices = [...Array(length).keys()].filter((index) => index % stride === 0 || index === length - 1);
  return JSON.stringify(indices.map((index) => [index + 1, Number(meanAt(index).toPrecision(4))]));
}

function curvesMarkup(dataset: string, all: Configuration[]): Markup {
  // The models that start switched on take the solid lines.
  const main = mainModels(all);
  const legend = [...new Set([...main, ...all])].map((configuration, index) => {
    const label = markup`<svg width="28" height="8" aria-hidden="true"><path d="M0,4h28" stroke="${colourOf(
      index,
    )}" stroke-dasharray="${dashesOf(index)}"/></svg><span data-name="${slotName(configuration)}" data-f1="${meanCurve(
      configuration,
      ({ dev }) => 100 * dev.f1,
    )}" data-loss="${meanCurve(configuration, ({ loss }) => loss)}">${slotTitle(configuration)}</span><b></b>`;
    const isOn = index < main.length || all.length <= MOST_AT_FIRST;
    return checkbox(label, `curves-${dataset}`, configuration.configId, isOn);
  });
  return markup`<div class="curves"><h3>${dataset}</h3><div class="tools">${menu(
    'Measure',
    'curves-measure',
    [
      { value: 'f1', text: 'Dev F1' },
      { value: 'loss', text: 'Training loss' },
    ],
  )}${menu('Axis', 'curves-axis', [
    { value: 'late', text: 'Fits the later epochs' },
    { value: 'whole', text: 'Fits all epochs' },
  ])}</div>
<svg class="chart" tabindex="0" role="img" aria-label="Training curves on ${dataset}. The arrow keys choose the epoch whose values the legend gives."></svg>
<fieldset class="legend"><legend></legend>${legend}</fieldset></div>`;
}

export function curveBrowser(edition: Edition): Markup {
  const panels = shownByDataset(edition).map(({ dataset, configurations }) => ({
    value: dataset.label,
    content: curvesMarkup(dataset.label, configurations),
  }));
  return markup`${switcher('Dataset', 'curves', panels)}${notesMarkup([
    'A curve is the mean over seeds, up to the last epoch that all of them reached. Point at one to read it.',
    'Models add up different losses, so compare their shapes and not their heights.',
  ])}`;
}
