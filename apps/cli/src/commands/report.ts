import type { Command } from 'commander';
import type { ReportFlags } from '../report.ts';
import { examples } from './run-flags.ts';

export function addReportCommand(program: Command): void {
  program
    .command('report')
    .description("write the paper's tables, tests of its claims and a page of figures from the finished runs")
    .option('--out <dir>', 'where to write', 'report')
    .option('--from <files...>', 'read these exports, or folders of them, in place of the database')
    .option('--profile <name>', 'the profile whose tables are at the top (default: the one with most runs)')
    .option(
      '--errors <extent>',
      'test sentences in the page: some (a sample), all or none',
      'some',
    )
    .option('--json', 'print one JSON value')
    .addHelpText(
      'after',
      examples(
        'report',
        'report --out paper/tables --profile paper',
        'report --from experiments/results',
        'report --errors none',
      ),
    )
    .action(async (flags: ReportFlags) => (await import('../report.ts')).report(flags));
}
