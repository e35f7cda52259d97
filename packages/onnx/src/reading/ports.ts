/** What the names of a graph's inputs and outputs begin with. The rest is a path in the feed, or the output's key. */
export const [INPUT, OUTPUT] = ['in.', 'out.'];
