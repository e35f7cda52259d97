import type { Command } from 'commander';

export function addDoctorCommand(program: Command): void {
  program
    .command('doctor')
    .description('show what is installed and what is missing')
    .option('--install', 'fetch and build what is missing');
}
