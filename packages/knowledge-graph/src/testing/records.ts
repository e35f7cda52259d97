/**
 * A record from a text with its mentions marked, as in `[Mira|Person] joined [Orlo]`. Each triple is
 * `[subject's index, relation, object's index, score]`.
 */
export function marked(markup, triples = [], more = {}) {
  const entities = [];
  let removed = 0;
  const text = markup.replace(/\[([^\]|]*)(?:\|([^\]]*))?\]/g, (whole, name, type, at) => {
    entities.push({ text: name, start: at - removed, end: at - removed + name.length, type });
    removed += whole.length - name.length;
    return name;
  });
  return {
    text,
    entities,
    triples: triples.map(([subject, relation, object, score]) => ({
      subject: entities[subject],
      relation,
      object: entities[object],
      score,
    })),
    ...more,
  };
}

/** Edges in short, as `subject relation object ×count`. */
export const facts = ({ nodes, edges }) =>
  edges.map(
    ({ subject, relation, object, count }) =>
      `${nodes[subject].name} ${relation} ${nodes[object].name} ×${count}`,
  );
