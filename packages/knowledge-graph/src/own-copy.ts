/** A string to keep. A slice would hold its whole document in memory. Lone surrogates become U+FFFD. */
export function ownCopy(text: string): string {
  return Buffer.from(text).toString();
}
