import { paperModel, rowName } from '@birte/experiments';
import type { Comparison, Family } from '../comparisons.ts';
import type { Edition } from '../edition.ts';
import { groupBy } from '../grouping.ts';
import { setupTitle } from '../setup.ts';
import type { Picture } from './draw.ts';
import { type Interval, intervalPlot } from './intervals.ts';

function isAblation({ claim, sides: [row, reference] }: Comparison): boolean {
  return claim.measure === 'f1' && row.model === reference.model && reference.variant === 'full';
}

/** Each variant's F1 minus the unchanged model's: a plot for each setup. */
export function effectPlots({ profile }: Edition, families: Family[]): Picture[] {
  const withAblations = families.filter(({ comparisons }) => comparisons.some(isAblation));
  return groupBy(withAblations, ({ setup }) => setup?.key ?? '').map((datasets, index) => {
    const effects = datasets.flatMap(({ comparisons }, series) =>
      comparisons.filter(isAblation).map((comparison) => ({ ...comparison, series })),
    );
    const intervals = effects.map(({ sides: [row], series, mean, test, verdict }): Interval => ({
      group: row.model === paperModel.model ? row.variant : rowName(row),
      series,
      value: mean,
      range: test && [test.low, test.high],
      hollow: verdict !== 'held' && verdict !== 'reversed',
    }));
    const setups = new Set(effects.map(({ sides }) => setupTitle(sides[0].setup)));
    const seeds = [...new Set(effects.flatMap(({ n }) => n))].sort((a, b) => a - b);
    const svg = intervalPlot({
      title: `Profile ${profile}: ${[...setups].join('; ')}`,
      axis: 'F1 minus that of the unchanged model (points)',
      series: datasets.map(({ dataset }) => dataset.label),
      intervals,
      zero: true,
      key: [
        `Lines are 95% intervals, n = ${seeds.length > 1 ? `${seeds[0]} to ${seeds.at(-1)}` : seeds[0]}.`,
        "A filled dot differs from zero after Holm's correction.",
      ],
    });
    return { id: `ablation-effects${index > 0 ? `-${index + 1}` : ''}`, svg };
  });
}
