import type { KnowledgeGraph } from './knowledge-graph.ts';

/** `label` repeats the name and the relation, as it is what Gephi shows. */
const attributes = {
  node: ['name', 'label', 'type', 'kind', 'aliases', 'count', 'score', 'sources'],
  edge: ['relation', 'label', 'count', 'score', 'sources', 'evidence'],
};
const numberTypes: Record<string, string> = { count: 'int', score: 'double' };
const escapes: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '\r': '&#13;' };
const CONTROL_PICTURES = 0x2400;

/** XML 1.0 cannot hold most control characters, even escaped, so each becomes its picture, such as ␛. */
function xmlText(text: string): string {
  return text.replace(/[^\t\n -%'-;=?-\ufffd]/g, (character) => {
    if (character in escapes) return escapes[character];
    return character < ' ' ? String.fromCharCode(CONTROL_PICTURES + character.charCodeAt(0)) : '\ufffd';
  });
}

/** GraphML has no lists, so a list is JSON. */
function content(value: string | number | readonly unknown[]): string {
  if (typeof value === 'number') return String(value);
  return xmlText(typeof value === 'string' ? value : JSON.stringify(value));
}

function data(element: 'node' | 'edge', values: (Parameters<typeof content>[0] | undefined)[]): string {
  let xml = '';
  values.forEach((value, index) => {
    if (value === undefined || (Array.isArray(value) && value.length === 0)) return;
    xml += `<data key="${element}_${attributes[element][index]}">${content(value)}</data>`;
  });
  return xml;
}

/** The pieces of a GraphML file. */
export function* toGraphml({ nodes, edges }: KnowledgeGraph): Generator<string> {
  yield '<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n';
  for (const [element, names] of Object.entries(attributes))
    for (const name of names)
      yield `<key id="${element}_${name}" for="${element}" attr.name="${name}" attr.type="${numberTypes[name] ?? 'string'}"/>\n`;
  yield '<graph edgedefault="directed">\n';
  for (const { id, name, type, kind, aliases, count, score, sources } of nodes)
    yield `<node id="n${id}">${data('node', [name, name, type, kind, aliases, count, score, sources])}</node>\n`;
  for (const [index, { subject, relation, object, count, score, sources, evidence }] of edges.entries()) {
    const values = data('edge', [relation, relation, count, score, sources, evidence]);
    yield `<edge id="e${index}" source="n${subject}" target="n${object}">${values}</edge>\n`;
  }
  yield '</graph>\n</graphml>\n';
}
