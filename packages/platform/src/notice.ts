/** Tells the user something that is not a result. Results go to stdout, and this to stderr. */
export function notice(message: string): void {
  process.stderr.write(`${message}\n`);
}
