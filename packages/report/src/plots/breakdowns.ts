import type { Measure } from '@birte/experiments';
import type { Configuration } from '../configurations.ts';
import { type Edition, mainModels, shownByDataset } from '../edition.ts';
import { measureNames, readingOf } from '../measures.ts';
import { slotTitle } from '../setup.ts';
import { measuredCell } from '../tables/cells.ts';
import type { Picture } from './draw.ts';
import { type Interval, intervalPlot } from './intervals.ts';

const breakdowns: { id: string; name: string; measures: Measure[] }[] = [
  { id: 'overlap', name: 'overlap class', measures: ['normal', 'epo', 'seo'] },
  { id: 'triple-count', name: 'number of triples', measures: ['1', '2', '3', '4', '5+'] },
];

function intervalsOf(measure: Measure, models: Configuration[]): Interval[] {
  return models.flatMap((model, series): Interval[] => {
    const { value, sd } = measuredCell([model], readingOf(measure)) ?? {};
    if (value === undefined) return [];
    const range: Interval['range'] = sd ? [Math.max(0, value - sd), Math.min(100, value + sd)] : null;
    return [{ group: measureNames[measure], series, value, range }];
  });
}

/** CasRel's figure of F1 by overlap class, and its like by number of triples, for each dataset. */
export function breakdownPlots(edition: Edition): { dataset: string; plots: Picture[] }[] {
  return shownByDataset(edition).map(({ dataset, configurations }) => {
    const models = mainModels(configurations);
    const plots = breakdowns.flatMap(({ id, name, measures }) => {
      const intervals = measures.flatMap((measure) => intervalsOf(measure, models));
      if (intervals.length === 0) return [];
      const svg = intervalPlot({
        title: `By ${name}: ${dataset.label}, profile ${edition.profile}`,
        axis: 'Test F1',
        series: models.map((model) => `${slotTitle(model)}, n = ${model.runs.length}`),
        intervals,
        key: ['Measured means. Lines are one deviation either way.'],
      });
      return { id: edition.own ? id : `${id}-${dataset.name}`, svg };
    });
    return { dataset: dataset.label, plots };
  });
}
