import { meanAndDeviation } from '@birte/metrics';

/** One side's time in each round, for the same work. */
export interface Side {
  seconds: number[];
  peakBytes?: number;
}

export interface Row {
  work: string;
  /** What a time is for, such as "a step". */
  unit: string;
  ours: Side;
  tuned: Side;
  plain?: Side;
  floorSeconds?: number;
  note?: string;
}

export const total = (values: number[]): number => values.reduce((sum, value) => sum + value, 0);
const mean = (values: number[]): number => meanAndDeviation(values).mean;

function describeSide(side: Side | undefined): string {
  if (!side) return '';
  return `${mean(side.seconds).toPrecision(3)} s${side.peakBytes ? `, ${(side.peakBytes / 1e9).toFixed(1)} GB` : ''}`;
}

/** The mean ratio of the rounds, and their range. */
function describeRatio(peer: Side | undefined, ours: Side): string {
  if (!peer) return '';
  const ratios = peer.seconds.map((seconds, round) => seconds / ours.seconds[round]);
  const range =
    ratios.length > 1 ? ` (${Math.min(...ratios).toFixed(2)}-${Math.max(...ratios).toFixed(2)})` : '';
  return `${mean(ratios).toFixed(2)}x${range}`;
}

export const HEADER =
  '| Work | birte | Tuned | Plain | Against tuned | Against plain | Floor | Note |\n|---|---|---|---|---|---|---|---|';

export function describeRow({ work, unit, ours, tuned, plain, floorSeconds, note = '' }: Row): string {
  const floor = floorSeconds
    ? `${floorSeconds.toPrecision(3)} s, ${(mean(ours.seconds) / floorSeconds).toFixed(2)}x`
    : '';
  const cells = [
    `${work}, ${unit}`,
    ...[ours, tuned, plain].map(describeSide),
    describeRatio(tuned, ours),
    describeRatio(plain, ours),
    floor,
    note,
  ];
  return `| ${cells.join(' | ')} |`;
}
