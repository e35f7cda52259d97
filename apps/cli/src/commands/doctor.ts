import type { Command } from 'commander';
import type { DoctorOptions } from '../doctor/doctor.ts';

export function addDoctorCommand(program: Command): void {
  program
    .command('doctor')
    .description('show what is installed, what is missing and how to get it')
    .option('--install', 'fetch and build TensorFlow and Redis now')
    .option('--gpu', 'train a few steps on the GPU and the CPU, and compare their losses and speeds')
    .option('--json', 'print one JSON value')
    .addHelpText(
      'after',
      '\nExamples:\n  birte doctor --install\n  CUDA_VISIBLE_DEVICES=1 birte doctor --gpu',
    )
    .action(async (options: DoctorOptions) => (await import('../doctor/doctor.ts')).doctor(options));
}
