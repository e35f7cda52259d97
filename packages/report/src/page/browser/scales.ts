export interface Scale {
  /** A value's place in pixels. */
  at(value: number): number;
  ticks: number[];
}

/** Round numbers from at most `low` to at least `high`. */
function roundTicks(low: number, high: number, count: number, leastStep: number): number[] {
  const rough = Math.max(leastStep, (high - low) / count);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough)!;
  const first = Math.floor(low / step);
  const length = Math.max(2, Math.ceil(high / step) - first + 1);
  return Array.from({ length }, (_, index) => Number(((first + index) * step).toPrecision(10)));
}

function linear(low: number, high: number, [from, to]: number[]): Scale['at'] {
  return (value) => from + ((value - low) / (high - low)) * (to - from);
}

export function epochScale(last: number, pixels: number[]): Scale {
  const ticks = roundTicks(1, last, Math.min(8, (pixels[1] - pixels[0]) / 45), 1);
  return { at: linear(1, last, pixels), ticks: ticks.filter((tick) => tick >= 1 && tick <= last) };
}

export function valueScale(values: number[], pixels: number[]): Scale {
  const ticks = roundTicks(Math.min(...values), Math.max(...values), 7, 0.1);
  return { at: linear(ticks[0], ticks.at(-1)!, pixels), ticks };
}

/** For values above zero. */
export function logScale(values: number[], pixels: number[]): Scale {
  const [low, high] = [Math.log10(Math.min(...values)) - 0.2, Math.log10(Math.max(...values)) + 0.2];
  const at = linear(low, high, pixels);
  const ticks = roundTicks(low, high, 7, 1)
    .flatMap((power) => (high - low > 3 ? [1] : [1, 2, 5]).map((digit) => Number(`${digit}e${power}`)))
    .filter((tick) => Math.log10(tick) >= low && Math.log10(tick) <= high);
  return { at: (value) => at(Math.log10(value)), ticks };
}
