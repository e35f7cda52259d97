import * as Plot from '@observablehq/plot';
import type { Configuration } from '../configurations.ts';
import { datasetLabel, type Edition, shownByDataset } from '../edition.ts';
import { groupBy, sortBy } from '../grouping.ts';
import { readingOf } from '../measures.ts';
import { type Slot, slotKey, slotOf, slotTitle } from '../setup.ts';
import { measuredCell } from '../tables/cells.ts';
import { colourOf, dashesOf, draw, LINE, LONGEST_NAME, type Picture, shortened } from './draw.ts';

const SHARE = 'train.share';

/** What a configuration has in common with those on other shares of the data. */
function seriesOf({ runs: [{ spec, overrides }] }: Configuration): Slot {
  return slotOf({
    spec,
    overrides: Object.fromEntries(Object.entries(overrides).filter(([key]) => key !== SHARE)),
  });
}

const shareOf = ({ runs }: Configuration): number => Number(runs[0].overrides[SHARE] ?? 1);

function curvePlot(title: string, curves: Configuration[][]): string {
  const marginTop = 50 + LINE * curves.length;
  const caption = (text: string, dy: number, options: Plot.TextOptions): Plot.Markish =>
    Plot.text([shortened(text, LONGEST_NAME)], {
      frameAnchor: 'top-left',
      dx: -40,
      dy: dy - marginTop,
      ...options,
    });
  const marks = curves.map((curve, index) => {
    const points = sortBy(curve, (one) => [shareOf(one)]).map((one) => {
      const { value = 0, sd, n = 0 } = measuredCell([one], readingOf('f1')) ?? {};
      return {
        share: 100 * shareOf(one),
        value,
        n,
        low: Math.max(0, value - (sd ?? 0)),
        high: Math.min(100, value + (sd ?? 0)),
      };
    });
    const colour = colourOf(index);
    const seeds = [...new Set(points.map(({ n }) => n))].sort((a, b) => a - b).join(', ');
    return [
      Plot.ruleX(points, { x: 'share', y1: 'low', y2: 'high', stroke: colour, strokeWidth: 1.8 }),
      Plot.line(points, { x: 'share', y: 'value', stroke: colour, strokeDasharray: dashesOf(index) }),
      Plot.dot(points, {
        x: 'share',
        y: 'value',
        r: 3.5,
        fill: colour,
        title: ({ share, value, n }) => `${Number(share.toPrecision(3))}%: F1 ${value.toFixed(1)}, n = ${n}`,
      }),
      caption(`● ${slotTitle(seriesOf(curve[0]))}, n = ${seeds}`, 24 + LINE * index, { fill: colour }),
    ];
  });
  return draw({
    ariaLabel: title,
    ...{ height: marginTop + 290, marginTop, marginLeft: 46, marginBottom: 62 },
    x: {
      label: 'Share of the training data (%)',
      domain: [0, 100],
      labelAnchor: 'center',
      labelArrow: false,
      labelOffset: 36,
    },
    y: { label: 'Test F1', grid: true, nice: true, labelAnchor: 'center', labelArrow: false },
    marks: [
      marks,
      caption(title, 4, { fontWeight: 600 }),
      Plot.text(['Means over seeds. Bars are one deviation either way.'], {
        frameAnchor: 'bottom-left',
        dx: -40,
        dy: 56,
        fillOpacity: 0.7,
        fontSize: 11,
      }),
    ],
  });
}

/** For each dataset, F1 against `train.share`: a line for the configurations that differ in nothing else. */
export function learningCurvePlots(edition: Edition): Picture[] {
  return shownByDataset(edition).flatMap(({ dataset, configurations }) => {
    const curves = groupBy(configurations, (one) => `${slotKey(seriesOf(one))} ${one.vintage}`).filter(
      (curve) => curve.length > 1,
    );
    if (curves.length === 0) return [];
    const title = `Learning curve: ${datasetLabel(edition, dataset.name)}, profile ${edition.profile}`;
    return {
      id: edition.own ? 'learning-curve' : `learning-curve-${dataset.name}`,
      svg: curvePlot(title, curves),
    };
  });
}
