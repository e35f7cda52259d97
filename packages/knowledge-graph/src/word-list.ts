/** The words of a list that is written with white space between them. */
export function wordList(words: string): Set<string> {
  return new Set(words.trim().split(/\s+/));
}
