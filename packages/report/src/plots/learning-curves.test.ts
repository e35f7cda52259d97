import { parseHTML } from 'linkedom';
import { expect, test } from 'vitest';
import { buildReport } from '../report.ts';
import { datasetRef, seedsScoring } from '../testing/made-up-runs.ts';

const onShare = (share, request, f1s) =>
  seedsScoring(
    { ...request, overrides: { ...request.overrides, 'train.share': share } },
    datasetRef('sample'),
    f1s,
  );

test('a learning curve joins the configurations that differ only in their share of the data', () => {
  const whole = seedsScoring({}, datasetRef('sample'), [90, 92]);
  const others = [
    ...onShare(0.5, { variant: 'BIO' }, [10]),
    ...onShare(0.5, { overrides: { 'train.epochs': 2 } }, [20]),
  ];
  expect(buildReport({ runs: [...whole, ...others] }).files.has('quick-sample/learning-curve.svg')).toBe(
    false,
  );

  const { files } = buildReport({
    runs: [...whole, ...others, ...onShare(0.5, {}, [70, 80]), ...onShare(0.07, {}, [40])],
  });
  const { document } = parseHTML(files.get('quick-sample/learning-curve.svg'));
  expect([...document.querySelectorAll('circle')].map(({ textContent }) => textContent)).toEqual([
    '7%: F1 40.0, n = 1',
    '50%: F1 75.0, n = 2',
    '100%: F1 91.0, n = 2',
  ]);
  const bars = [...document.querySelectorAll('[aria-label=rule] line')].map(
    (line) => line.getAttribute('y1') - line.getAttribute('y2'),
  );
  expect([bars[0], bars[1] / bars[2]]).toEqual([0, expect.closeTo(5)]);
  expect(files.get('index.html')).toContain('id="quick-sample/learning-curve"');
});
