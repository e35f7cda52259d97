import * as Plot from '@observablehq/plot';
import { BACKGROUND, colourOf, draw, LINE, LONGEST_NAME, shortened } from './draw.ts';

export interface Interval {
  group: string;
  /** An index into the plot's series. */
  series: number;
  value: number;
  /** Null where there is no spread to draw. */
  range: [low: number, high: number] | null;
  hollow?: boolean;
}

interface IntervalPlot {
  title: string;
  axis: string;
  series: string[];
  intervals: Interval[];
  /** Draws the line of no difference. */
  zero?: boolean;
  /** Lines under the axis. */
  key: string[];
}

/** Dots with their intervals, in a band for each group. Its title and legend are part of the picture. */
export function intervalPlot({ title, axis, series, intervals, zero, key }: IntervalPlot): string {
  const groups = [...new Set(intervals.map(({ group }) => group))];
  const marginLeft = 16 + 7.5 * Math.max(...groups.map(({ length }) => length));
  const marginTop = 30 + LINE * series.length;
  const marginBottom = 46 + LINE * key.length;
  const at = { y: 'series', fy: 'group' } as const;
  const colour = (interval: Interval): string => colourOf(interval.series);
  const ranged = intervals.flatMap(({ range, ...rest }) =>
    range ? [{ ...rest, low: range[0], high: range[1] }] : [],
  );
  // Plot has no text outside the facets, so these hang from the first and the last one.
  const caption = (text: string, dy: number, options: Plot.TextOptions = {}): Plot.Markish =>
    Plot.text([shortened(text, LONGEST_NAME)], {
      fy: () => (dy < 0 ? groups[0] : groups.at(-1)),
      frameAnchor: dy < 0 ? 'top-left' : 'bottom-left',
      dx: 6 - marginLeft,
      dy,
      ...options,
    });

  return draw({
    ariaLabel: axis,
    height: marginTop + marginBottom + groups.length * (12 + 12 * series.length),
    ...{ marginLeft, marginTop, marginBottom, marginRight: 16 },
    x: {
      label: axis,
      labelAnchor: 'center',
      labelArrow: false,
      labelOffset: 36,
      grid: true,
      nice: true,
      ticks: 6,
    },
    y: { type: 'point', domain: series.keys(), axis: null, padding: 0.7 },
    fy: { domain: groups, label: null, axis: 'left', padding: 0.12 },
    color: { type: 'identity' },
    marks: [
      Plot.frame({ fill: 'currentColor', fillOpacity: 0.045 }),
      zero ? Plot.ruleX([0], { strokeOpacity: 0.6 }) : null,
      Plot.ruleY(ranged, { ...at, x1: 'low', x2: 'high', stroke: colour, strokeWidth: 1.8 }),
      Plot.dot(intervals, {
        ...at,
        x: 'value',
        r: 3.5,
        stroke: colour,
        fill: (interval: Interval) => (interval.hollow ? BACKGROUND : colour(interval)),
      }),
      caption(title, 4 - marginTop, { fontWeight: 600 }),
      series.map((name, index) =>
        caption(`● ${name}`, 24 + LINE * index - marginTop, { fill: colourOf(index) }),
      ),
      key.map((line, index) => caption(line, 40 + LINE * (index + 1), { fillOpacity: 0.7, fontSize: 11 })),
    ],
  });
}
