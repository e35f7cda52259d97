export function groupBy<Item>(items: Item[], keyOf: (item: Item) => string): Item[][] {
  return [...Map.groupBy(items, keyOf).values()];
}

export function uniqueBy<Item>(items: Item[], keyOf: (item: Item) => string): Item[] {
  return groupBy(items, keyOf).map(([first]) => first);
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
