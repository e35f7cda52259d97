/** A fault in what the user gave us. Commands print its message alone and exit with status 2. */
export class UserError extends Error {
  override name = 'UserError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
