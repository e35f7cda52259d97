/** SQLite has the last of these for a log whose index cannot grow. */
const CODES = ['ENOSPC', 'EDQUOT', 'SQLITE_FULL', 'SQLITE_IOERR_SHMSIZE'];

export const FULL_DISK =
  'The disk is full. Free some space (`birte prune` deletes weights), and give the command again. ' +
  'Finished results are safe, and a run resumes from its last epoch.';

export function isFullDisk(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  return CODES.includes(String((error as NodeJS.ErrnoException).code)) || isFullDisk(error.cause);
}
