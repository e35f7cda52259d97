import { meanAndDeviation } from '@birte/metrics';
import type { EpochRecord } from '@birte/results';
import * as Plot from '@observablehq/plot';
import type { Configuration } from '../configurations.ts';
import { colourOf, draw } from './draw.ts';

const MOST_POINTS = 200;

/** The mean over seeds, as far as all of them ran: after that it would jump as seeds drop out. */
function meanCurve({ runs }: Configuration, read: (epoch: EpochRecord) => number): [number, number][] {
  const length = Math.min(...runs.map(({ result }) => result.epochs.length));
  const stride = Math.ceil(length / MOST_POINTS);
  return [...Array(length).keys()]
    .filter((index) => index % stride === 0 || index === length - 1)
    .map((index) => [index + 1, meanAndDeviation(runs.map(({ result }) => read(result.epochs[index]))).mean]);
}

function curvePlot(curves: [number, number][][], y: Plot.ScaleOptions): string {
  const epochs = Math.max(2, ...curves.map((curve) => curve.at(-1)?.[0] ?? 0));
  return draw({
    ariaLabel: `${y.label} by epoch`,
    ...{ height: 280, marginLeft: 46, marginTop: 30, marginBottom: 40 },
    x: { label: 'Epoch', domain: [1, epochs], ticks: Math.min(8, epochs - 1), tickFormat: 'd' },
    y: { grid: true, nice: true, labelArrow: false, ...y },
    marks: curves.map((curve, index) =>
      Plot.line(curve, {
        className: `curve-${index}`,
        stroke: colourOf(index),
        strokeWidth: 1.7,
        // A line of one point would not show.
        marker: curve.length === 1 ? 'dot' : undefined,
      }),
    ),
  });
}

/** Dev F1 and training loss by epoch. Configuration i is drawn in `colourOf(i)`, with the class `curve-i`. */
export function curvePlots(configurations: Configuration[]): string[] {
  const f1s = configurations.map((one) => meanCurve(one, ({ dev }) => 100 * dev.f1));
  const losses = configurations.map((one) =>
    meanCurve(one, ({ loss }) => loss).filter(([, loss]) => loss > 0),
  );
  return [
    curvePlot(f1s, { label: 'Dev F1', domain: [0, 100] }),
    curvePlot(losses, { label: 'Training loss', type: 'log', ticks: 5, tickFormat: '~g' }),
  ];
}
