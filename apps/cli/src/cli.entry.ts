// The `birte` command. A file in commands/ declares flags and help, and imports its work only when
// it runs, so that no command pays for another's libraries.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { FULL_DISK, isFullDisk, notice, packageRoot, UserError } from '@birte/platform';
import { Command, CommanderError } from 'commander';
import { addAblationCommand } from './commands/ablation.ts';
import { addCompareCommand } from './commands/compare.ts';
import { addDataCommand } from './commands/data.ts';
import { addDoctorCommand } from './commands/doctor.ts';
import { addExportCommand } from './commands/export.ts';
import { addExtractionCommands } from './commands/extract.ts';
import { addGraphCommand } from './commands/graph.ts';
import { addReportCommand } from './commands/report.ts';
import { addRunsCommand } from './commands/runs.ts';
import { addScoreCommand } from './commands/score.ts';
import { addSteeringCommands } from './commands/steer.ts';
import { addSweepCommand } from './commands/sweep.ts';
import { addTrainCommand } from './commands/train.ts';
import { addWorkerCommand } from './commands/worker.ts';
import { guardStdout } from './stdout.ts';
import { undoNx } from './through-nx.ts';

const { version, description } = JSON.parse(
  readFileSync(join(packageRoot, 'package.json'), 'utf8'),
) as Record<string, string>;
const program = new Command('birte').description(description).version(version).exitOverride();

addAblationCommand(program);
addTrainCommand(program);
addSweepCommand(program);
addWorkerCommand(program);
addSteeringCommands(program);
addRunsCommand(program);
addCompareCommand(program);
addReportCommand(program);
addExtractionCommands(program);
addExportCommand(program);
addGraphCommand(program);
addScoreCommand(program);
addDataCommand(program);
addDoctorCommand(program);

try {
  guardStdout();
  undoNx();
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  } else if (error instanceof UserError) {
    notice(`error: ${error.message}`);
    process.exitCode = 2;
  } else {
    console.error(isFullDisk(error) ? `error: ${FULL_DISK}` : error);
    process.exitCode = 1;
  }
}
