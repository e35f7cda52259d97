// The `birte` command. A file in commands/ declares flags and help, and imports its work only when
// it runs, so that no command pays for another's libraries.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { FULL_DISK, isFullDisk, notice, packageRoot, UserError } from '@birte/platform';
import { Command, CommanderError } from 'commander';
import { addAblationCommand } from './commands/ablation';
import { addDataCommand } from './commands/data';
import { addDoctorCommand } from './commands/doctor';
import { addExtractionCommands } from './commands/extract';
import { addRunsCommand } from './commands/runs';
import { addReportCommand } from './commands/report';
import { addScoreCommand } from './commands/score';
import { addSteeringCommands } from './commands/steer';
import { addSweepCommand } from './commands/sweep';
import { addTrainCommand } from './commands/train';
import { addWorkerCommand } from './commands/worker';
import { undoNx } from './through-nx';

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
addReportCommand(program);
addExtractionCommands(program);
addScoreCommand(program);
addDataCommand(program);
addDoctorCommand(program);

// A reader that has had enough, such as `head`, is no error.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
  process.exit(0);
});

try {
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
