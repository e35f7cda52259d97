import { GROUP_CHARACTERS, GROUP_TEXTS } from './limits.ts';

/** Groups start this small and double, so that the first answer does not wait for a full one. */
const FIRST_GROUP_TEXTS = 8;
/** How long a text waits for company. */
const PATIENCE_MS = 20;

/** Gathers the texts that are at hand. Those before a fault in the input are given before it is thrown. */
export async function* inGroups<Item>(
  texts: AsyncIterator<Item>,
  lengthOf: (item: Item) => number,
): AsyncGenerator<Item[]> {
  let next = texts.next();
  for (let most = FIRST_GROUP_TEXTS; !(await next).done; most = Math.min(2 * most, GROUP_TEXTS)) {
    const group: Item[] = [];
    const deadline = new Promise<null>((resolve) => setTimeout(resolve, PATIENCE_MS, null));
    for (let characters = 0; ;) {
      const text = await Promise.race([next, deadline]).catch(() => null);
      if (!text || text.done || group.length === most || characters >= GROUP_CHARACTERS) break;
      group.push(text.value);
      characters += lengthOf(text.value);
      next = texts.next();
    }
    yield group;
  }
}
