import { type Command, Option } from 'commander';
import { examples } from './run-flags.ts';

export interface ExportFlags {
  model: string;
  out: string;
  int8?: boolean;
  dataset?: string;
  texts?: string;
  json?: boolean;
}

export function addExportCommand(program: Command): void {
  program
    .command('export')
    .description('write a model for ONNX Runtime, to extract in any Node process or a browser')
    .requiredOption('--model <run-or-dir>', 'a model folder, or the id of a finished run (or its start)')
    .requiredOption('--out <dir>', 'a new or empty folder, or an earlier export to replace')
    .option('--int8', 'a quarter of the size, and faster; loses at most 0.3 points of dev F1')
    .option('--dataset <name>', "for --int8: where the model's data is, if birte cannot find it")
    .addOption(
      new Option('--texts <file>', 'for --int8 without the data: typical texts, one a line').conflicts(
        'dataset',
      ),
    )
    .option('--json', 'print the result as JSON')
    .addHelpText(
      'after',
      examples(
        'export --model 3fa9 --out my-export',
        'export --model ./my-model --out my-export --int8',
        'export --model ./my-model --out my-export --int8 --texts texts.txt',
      ),
    )
    .action(async (flags: ExportFlags) => (await import('../export/export.ts')).exportCommand(flags));
}
