import { expect, onTestFinished, test, vi } from 'vitest';
import { ProgressBars } from './progress-bars.ts';

test('without a terminal, an hour of two slots waiting for one download takes a few lines', () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const bars = new ProgressBars();
  const lines = [];
  bars.say = (line) => lines.push(line);
  for (let second = 0; second < 3600; second++) {
    const progress = { label: 'vectors', received: second * 5e5, total: 1.8e9 };
    bars.showDownload(progress);
    bars.showDownload(progress);
    vi.advanceTimersByTime(1000);
  }
  expect(lines.slice(0, 2)).toEqual(['Downloading vectors: 1.8 GB.', 'Downloading vectors: 8 MB of 1.8 GB.']);
  expect(lines).toHaveLength(11);
});
