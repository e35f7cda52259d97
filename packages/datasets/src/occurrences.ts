// Finds strings in a text, in time that does not grow with their number times the text's length.

/** Up to here a scan of the text for each string is quicker than building an automaton. */
const FEW = 64;
/** A longer string is quick to scan for, and would take a state for each character. */
const LONG = 200;

function scan(text: string, wanted: string): number[] {
  const starts: number[] = [];
  if (wanted === '') return starts;
  for (let at = text.indexOf(wanted); at >= 0; at = text.indexOf(wanted, at + 1)) starts.push(at);
  return starts;
}

/** Aho and Corasick's automaton. A state is a prefix of some string, and state 0 the empty one. */
function findAll(text: string, strings: string[]): Map<string, number[]> {
  const found = new Map(strings.map((string): [string, number[]] => [string, []]));
  const edges = new Map<number, number>();
  const edge = (state: number, code: number): number => state * 0x10000 + code;
  /** By state: its longest proper suffix that is a state, the same that is a whole string, and its own string. */
  const [suffix, wholeSuffix, whole]: [number[], number[], (string | undefined)[]] = [[0], [0], [undefined]];
  function step(from: number, code: number): number {
    for (let state = from; ; state = suffix[state]) {
      const next = edges.get(edge(state, code));
      if (next !== undefined || state === 0) return next ?? 0;
    }
  }

  // All strings grow by one character at a time, so that every shorter state is there when it is needed.
  let growing = [...found.keys()].filter(Boolean).map((string) => ({ string, state: 0 }));
  for (let depth = 0; growing.length > 0; depth++) {
    for (const prefix of growing) {
      const code = prefix.string.charCodeAt(depth);
      let next = edges.get(edge(prefix.state, code));
      if (next === undefined) {
        const shorter = depth === 0 ? 0 : step(suffix[prefix.state], code);
        next = suffix.push(shorter) - 1;
        wholeSuffix.push(whole[shorter] ? shorter : wholeSuffix[shorter]);
        whole.push(undefined);
        edges.set(edge(prefix.state, code), next);
      }
      prefix.state = next;
      if (depth + 1 === prefix.string.length) whole[next] = prefix.string;
    }
    growing = growing.filter(({ string }) => string.length > depth + 1);
  }

  for (let at = 0, state = 0; at < text.length; at++) {
    state = step(state, text.charCodeAt(at));
    for (let match = whole[state] ? state : wholeSuffix[state]; match > 0; match = wholeSuffix[match])
      found.get(whole[match]!)!.push(at + 1 - whole[match]!.length);
  }
  return found;
}

/** Gives the starts of a string's occurrences, in order. It is quick for those that `expected` names. */
export function occurrenceFinder(text: string, expected: () => string[]): (wanted: string) => number[] {
  let [searches, found]: [number, Map<string, number[]> | undefined] = [0, undefined];
  return (wanted) => {
    if (++searches > FEW)
      found ??= findAll(
        text,
        expected().filter(({ length }) => length <= LONG),
      );
    return found?.get(wanted) ?? scan(text, wanted);
  };
}
