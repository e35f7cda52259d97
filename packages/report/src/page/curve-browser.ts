import { raw } from 'hono/html';
import type { Configuration } from '../configurations.ts';
import { type Edition, mainModels, shownByDataset } from '../edition.ts';
import { curvePlots } from '../plots/curves.ts';
import { colourOf } from '../plots/draw.ts';
import { slotTitle } from '../setup.ts';
import { figures, type Markup, markup, switcher } from './markup.ts';

/** With more curves than this, only the unchanged models start switched on. */
const MOST_AT_FIRST = 6;

function curvesMarkup(all: Configuration[]): Markup {
  // Colours repeat in a long list, so the models that start switched on take the first ones.
  const main = mainModels(all);
  const ordered = [...new Set([...main, ...all])];
  const legend = ordered.map((configuration, index) => {
    const isOn = index < main.length || all.length <= MOST_AT_FIRST;
    return markup`<label><input type="checkbox" value="curve-${index}" style="accent-color:${colourOf(index)}"${
      isOn && raw(' checked')
    }> ${slotTitle(configuration)}</label>`;
  });
  return markup`<div class="curves">${figures(curvePlots(ordered))}<div class="legend">${legend}</div></div>`;
}

export function curveBrowser(edition: Edition): Markup {
  const panels = shownByDataset(edition).map(({ dataset, configurations }) => ({
    name: dataset.label,
    content: curvesMarkup(configurations),
  }));
  return markup`${switcher('Dataset', panels)}<ul class="notes"><li>A curve is the mean over seeds, up to the last
epoch that all of them reached. Models add up different losses, so compare their shapes and not their heights.</li></ul>`;
}
