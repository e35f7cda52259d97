import type { Measure } from '@birte/experiments';
import type { Configuration } from '../configurations';
import { type Edition, mainModels, shownByDataset } from '../edition';
import { measureNames, readingOf } from '../measures';
import { slotTitle } from '../setup';
import { measuredCell } from '../tables/cells';
import { type Interval, intervalPlot } from './intervals';

const breakdowns: [name: string, measures: Measure[]][] = [
  ['overlap class', ['normal', 'epo', 'seo']],
  ['number of triples', ['1', '2', '3', '4', '5+']],
];

function intervalsOf(measure: Measure, models: Configuration[]): Interval[] {
  return models.flatMap((model, series): Interval[] => {
    const { value, sd } = measuredCell([model], readingOf(measure)) ?? {};
    if (value === undefined) return [];
    return [{ group: measureNames[measure], series, value, range: sd ? [value - sd, value + sd] : null }];
  });
}

/** CasRel's figure of F1 by overlap class, and its like by number of triples, for each dataset. */
export function breakdownPlots(edition: Edition): string[] {
  return shownByDataset(edition).flatMap(({ dataset, configurations }) => {
    const models = mainModels(configurations);
    return breakdowns.flatMap(([name, measures]) => {
      const intervals = measures.flatMap((measure) => intervalsOf(measure, models));
      if (intervals.length === 0) return [];
      return intervalPlot({
        title: `By ${name}: ${dataset.label}, profile ${edition.profile}`,
        axis: 'Test F1',
        series: models.map((model) => `${slotTitle(model)}, n = ${model.runs.length}`),
        intervals,
        key: ['Measured means. Lines are one deviation either way.'],
      });
    });
  });
}
