import { GROUP_CHARACTERS, GROUP_TEXTS } from './limits.ts';

/** Groups start this small and double, so that the first answer does not wait for a full one. */
const FIRST_GROUP_TEXTS = 8;
/** How long a line waits for company. */
const PATIENCE_MS = 20;

/** Gathers the lines that are at hand. Those before a fault in the input are given before it is thrown. */
export async function* inGroups(lines: AsyncIterator<string>): AsyncGenerator<string[]> {
  let next = lines.next();
  for (let most = FIRST_GROUP_TEXTS; !(await next).done; most = Math.min(2 * most, GROUP_TEXTS)) {
    const group: string[] = [];
    const deadline = new Promise<null>((resolve) => setTimeout(resolve, PATIENCE_MS, null));
    for (let characters = 0; ;) {
      const line = await Promise.race([next, deadline]).catch(() => null);
      if (!line || line.done || group.length === most || characters >= GROUP_CHARACTERS) break;
      group.push(line.value);
      characters += line.value.length;
      next = lines.next();
    }
    yield group;
  }
}
