export function uniqueBy<Item>(items: Item[], keyOf: (item: Item) => string): Item[] {
  return groupBy(items, keyOf).map(([first]) => first);
}

export function groupBy<Item>(items: Item[], keyOf: (item: Item) => string): Item[][] {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return [...groups.values()];
}

/** Sorts by the first key that differs, alike in every locale. */
export function sortBy<Item>(items: Item[], keysOf: (item: Item) => (string | number)[]): Item[] {
  const keyed = items.map((item) => ({ item, keys: keysOf(item) }));
  keyed.sort((a, b) => {
    const index = a.keys.findIndex((key, at) => key !== b.keys[at]);
    return index < 0 ? 0 : a.keys[index] < b.keys[index] ? -1 : 1;
  });
  return keyed.map(({ item }) => item);
}
