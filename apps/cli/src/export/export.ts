import { resolve } from 'node:path';
import { exportModel, type Int8Options, type Trial } from '@birte/onnx';
import { isExport } from '@birte/onnx/node';
import { describeBytes, notice, UserError } from '@birte/platform';
import { findModel } from '@birte/runs/find-model';
import type { ExportFlags } from '../commands/export.ts';
import { percent, printResult } from '../output.ts';
import { byAgreement, byDevF1 } from './int8-data.ts';

export async function exportCommand(flags: ExportFlags): Promise<void> {
  const { out, int8, dataset, texts } = flags;
  if (!int8 && (dataset ?? texts) !== undefined) throw new UserError('--dataset and --texts need --int8.');
  const folder = await findModel(flags.model);
  if (isExport(folder))
    throw new UserError(`${flags.model} is an export already. Name the model that it was made from.`);

  const hasGold = texts === undefined;
  const describe = ({ before, after, spared }: Trial): string =>
    (hasGold
      ? `Dev F1 is ${percent(before)} before and ${percent(after)} after`
      : `Its triples agree with fp32's at an F1 of ${percent(after)}`) +
    (spared.length > 0 ? `, without the ${spared.length} noisiest of the roundings.` : '.');
  let options: Int8Options | undefined;
  if (int8) {
    const data = await (hasGold ? byDevF1(folder, dataset) : byAgreement(texts));
    notice(`Calibrating on ${data.calibration.length} texts, and checking on ${data.check.length}.`);
    options = { ...data, onRetry: (trial) => notice(`${describe(trial)} Rounding less.`) };
  }

  const { bytes, int8: trial } = await exportModel(folder, out, options);
  const precision = int8 ? 'int8' : 'fp32';
  const result = {
    out: resolve(out),
    precision,
    bytes,
    dev: trial && hasGold ? { before: trial.before, after: trial.after } : null,
    agreement: trial && !hasGold ? trial.after : null,
    unrounded: trial?.spared.map(({ of, name }) => ({ of, name })) ?? [],
  };
  printResult(flags, result, () =>
    [`Wrote ${out}: ${describeBytes(bytes)}, in ${precision}.`, ...(trial ? [describe(trial)] : [])].join(
      '\n',
    ),
  );
}
