// A small picture of the merged graph: one for each connected part, so that they wrap to fit the page.
import type { GraphEdge, GraphNode, KnowledgeGraph } from '@birte/knowledge-graph';
import { type Markup, markup } from '@birte/report';
import { Graph, graphlib, layout } from '@dagrejs/dagre';
import { typeStyle } from './entity-markup.ts';

const MOST_EDGES = 30;
const LONGEST_NAME = 26;

// dagre's own types do not resolve as Node's modules do.
type Layout = Graph;
type Point = Record<'x' | 'y', number>;
type Box = Point & Record<'width' | 'height', number>;

function shortened(name: string): string {
  const letters = [...name.replace(/\s+/g, ' ')];
  return letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME - 1).join('')}…` : letters.join('');
}

/** Roughly, as the server has no fonts. From U+1100 up, most letters are as wide as they are high. */
function widthOf(name: string, fontSize: number): number {
  return [...shortened(name)].reduce((sum, letter) => sum + fontSize * (letter >= '\u1100' ? 1.05 : 0.6), 0);
}

function graphOf(nodes: GraphNode[], edges: GraphEdge[]): Layout {
  const graph: Layout = new Graph({ multigraph: true });
  graph.setGraph({ rankdir: 'LR', nodesep: 14, edgesep: 12, ranksep: 30, marginx: 4, marginy: 4 });
  for (const [index, { subject, relation, object }] of edges.entries()) {
    for (const id of [subject, object]) {
      const { name, type = '' } = nodes[id];
      graph.setNode(String(id), {
        width: 22 + Math.max(widthOf(name, 13), widthOf(type, 10)),
        height: type ? 40 : 30,
      });
    }
    graph.setEdge(
      String(subject),
      String(object),
      { width: 8 + widthOf(relation, 12), height: 18, labelpos: 'c' },
      String(index),
    );
  }
  return graph;
}

function pictureOf(nodes: GraphNode[], edges: GraphEdge[], types: string[]): Markup {
  const graph = graphOf(nodes, edges);
  layout(graph);
  const lines = edges.map(({ subject, relation, object }, index) => {
    const { points, x, y }: Point & { points: Point[] } = graph.edge(
      String(subject),
      String(object),
      String(index),
    );
    return markup`<g class="edge"><title>${relation}</title><polyline points="${points
      .map((point) => [point.x, point.y])
      .join(' ')}" marker-end="url(#arrow)"/><text x="${x}" y="${y}">${shortened(relation)}</text></g>`;
  });
  const boxes = graph.nodes().map((id: string) => {
    const { x, y, width, height }: Box = graph.node(id);
    const { name, type } = nodes[Number(id)];
    return markup`<g class="node" style="${typeStyle(type, types)}" transform="translate(${x} ${y})"><title>${name}</title><rect x="${
      -width / 2
    }" y="${-height / 2}" width="${width}" height="${height}" rx="8"/><text y="${type ? -6 : 0}">${shortened(name)}</text>${
      type && markup`<text class="type" y="10">${shortened(type)}</text>`
    }</g>`;
  });
  const { width, height } = graph.graph();
  const said = edges.map(
    ({ subject, relation, object }) => `${nodes[subject].name} ${relation} ${nodes[object].name}`,
  );
  return markup`<svg width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" style="--width:${width}px" role="img" aria-label="${said.join('; ')}">${lines}${boxes}</svg>`;
}

export function graphMarkup({ nodes, edges }: KnowledgeGraph, types: string[]): Markup {
  const shown = edges
    .toSorted((a, b) => b.count - a.count || (b.score ?? 0) - (a.score ?? 0))
    .slice(0, MOST_EDGES);
  const components: string[][] = graphlib.alg.components(graphOf(nodes, shown));
  const parts = components
    .map((ids) => shown.filter(({ subject }) => ids.includes(String(subject))))
    .sort((a, b) => b.length - a.length);
  return markup`<h2 id="graph">Graph</h2>${
    shown.length < edges.length &&
    markup`<p class="hint">The ${MOST_EDGES} of ${edges.length} edges that are stated most often and score highest. GraphML has all.</p>`
  }<div class="graph" tabindex="0" role="group" aria-label="Graph"><svg class="arrow" aria-hidden="true"><marker id="arrow" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="6" markerHeight="6" orient="auto"><path d="M0,0L8,4L0,8z"/></marker></svg>${parts.map(
    (part) => pictureOf(nodes, part, types),
  )}</div>`;
}
