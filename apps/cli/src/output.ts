/** Prints a command's result: one JSON value under `--json`, and otherwise its text. */
export function printResult(options: { json?: boolean }, value: unknown, text: () => string): void {
  process.stdout.write(`${options.json ? JSON.stringify(value, null, 2) : text()}\n`);
}

/** A score from 0 to 1 as papers print it. */
export function percent(score: number): string {
  return (100 * score).toFixed(1);
}

export const signedPercent = (difference: number): string =>
  `${difference < 0 ? '-' : '+'}${percent(Math.abs(difference))}`;

/** Lines up rows of cells. Control characters in users' text cannot reach the terminal. */
export function columns(rows: (string | number)[][]): string {
  const cells = rows.map((row) => row.map((cell) => String(cell).replace(/\p{Cc}/gu, ' ')));
  const widths: number[] = [];
  for (const row of cells)
    row.forEach((cell, index) => (widths[index] = Math.max(widths[index] ?? 0, cell.length)));
  return cells
    .map((row) =>
      row
        .map((cell, index) => cell.padEnd(widths[index]))
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}
