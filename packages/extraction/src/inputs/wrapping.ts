/** Enough lines to tell by. */
const SAMPLE_LINES = 60;

/** Whether lines are those of wrapped prose: they often break off, and go on in lower case. */
function looksWrapped(lines: string[]): boolean {
  const written = lines.filter((line) => line.trim());
  const broken = lines.filter(
    (line, index) =>
      /^.{20,200}(?<!\p{Sentence_Terminal}\P{L}{0,3})$/u.test(line) &&
      /^\s*\p{Ll}/u.test(lines[index + 1] ?? ''),
  );
  // In a corpus with no capitals, every line starts in lower case.
  return (
    broken.length >= written.length / 8 && broken.length > 0 && written.some((line) => /\p{Lu}/u.test(line))
  );
}

/** Passes the lines on, and calls back once if the first of them look wrapped. */
export async function* watchForWraps(
  lines: AsyncIterable<string>,
  onWrapped: () => void,
): AsyncGenerator<string> {
  const sample: string[] = [];
  for await (const line of lines) {
    if (sample.length < SAMPLE_LINES && sample.push(line) === SAMPLE_LINES && looksWrapped(sample))
      onWrapped();
    yield line;
  }
  if (sample.length < SAMPLE_LINES && looksWrapped(sample)) onWrapped();
}
