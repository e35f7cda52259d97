import { fstatSync, writeFileSync } from 'node:fs';
import { isFullDisk, notice } from '@birte/platform';

/** Makes a result that cannot be printed whole end the command, with the cause. */
export function guardStdout(): void {
  const { stdout } = process;
  stdout.on('error', (error: NodeJS.ErrnoException) => {
    // A reader that has had enough, such as `head`, is no error.
    if (error.code === 'EPIPE') process.exit(0);
    const cause = isFullDisk(error) ? 'The disk is full' : error.message;
    notice(`error: ${cause}, so standard output is incomplete.`);
    process.exit(1);
  });
  if (!fstatSync(stdout.fd).isFile()) return;
  // Node's own takes a write to a file for done when the disk had room for only a part of it.
  stdout._write = (chunk: Buffer, _encoding, done): void => {
    try {
      writeFileSync(stdout.fd, chunk);
    } catch (error) {
      return done(error as Error);
    }
    done();
  };
}
