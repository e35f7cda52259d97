// The prose of a Markdown document: its paragraphs, headings, list items and table cells. Code is not prose.
import type { Span } from '@birte/datasets';
import { GFM, parser } from '@lezer/markdown';
import { decodeHTMLStrict } from 'entities/decode';
import { type Paragraph, paragraphOf, type Replacement } from './paragraph.ts';
import { plainParagraphs } from './plain-text.ts';

type SyntaxNode = ReturnType<typeof parser.parse>['topNode'];

/** The parser's time can grow with the square of a paragraph's length, so it reads a long one's marks in pieces. */
const INLINE_PIECE = /[^]{1,4000}$|[^]{1,4000}\.\s|[^]{1,4000}/g;
/** So it does with the depth of lists and quotations. Nobody writes this many. */
const TOO_DEEP = /^(?:[ \t]{0,8}(?:>|[-*+][ \t]|\d{1,9}[.)][ \t])){300}/m;

const markdown = parser.configure(GFM);
const parseInline = markdown.parseInline.bind(markdown);
markdown.parseInline = (text, offset) =>
  Array.from(text.matchAll(INLINE_PIECE), ({ 0: piece, index }) => parseInline(piece, offset + index)).flat();

const PROSE = /^(Paragraph|Task|TableCell|(ATX|Setext)Heading\d)$/;
const UNREAD = /Mark(er)?$|^(Comment|ProcessingInstruction|Image)$/;
const FRONT_MATTER = /^---[ \t]*\n[\w-]+:[^]*?\n---[ \t]*(?=\n|$)/;
/** A footnote's or a citation's label, such as [^a] or [12]. */
const REFERENCE = /^\[(\^[^\]]*|[\d, –-]+)\]$/;
const HTML = /<(script|style)\b[^]*?(?:<\/\1>|$)|<\/?(\w+)[^<>]*>|&#?\w+;/gi;
const BLOCK_TAG = /^(p|div|li|h\d|t[dh]|d[td]|summary|blockquote|figcaption)$/i;

/** The same length with one kind of line end, no front matter, and no outer brackets on [[wiki links]]. */
function forParser(document: string): string {
  return document
    .replace(/\r\n?/g, (end) => '\n'.padStart(end.length))
    .replace(FRONT_MATTER, (block) => block.replace(/./g, ' '))
    .replace(/\[\[([^[\]|\n]+)\]\]/g, '**$1**');
}

function* inlineMarks(node: SyntaxNode, source: string): Generator<Replacement> {
  for (let child = node.firstChild; child; child = child.nextSibling) {
    const { name, from: start, to: end } = child;
    const text = source.slice(start, end);
    if (node.name === 'Link' && name === 'LinkMark' && text === ']') {
      // The address, its title or its label follow.
      yield { start, end: node.to, text: '' };
      return;
    }
    if (UNREAD.test(name) || (name === 'Link' && REFERENCE.test(text))) yield { start, end, text: '' };
    else if (name === 'HardBreak' || name === 'HTMLTag')
      yield { start, end, text: /^<(?!br\b)/i.test(text) ? '' : ' ' };
    else if (name === 'Escape') yield { start, end: start + 1, text: '' };
    else if (name === 'Entity') yield { start, end, text: decodeHTMLStrict(text) };
    else yield* inlineMarks(child, source);
  }
}

/** The text between the tags of a block of HTML. */
function* htmlParagraphs(document: string, { start, end }: Span): Generator<Paragraph> {
  let [from, marks]: [number, Replacement[]] = [start, []];
  for (const { 0: found, 2: tag = '', index } of document.slice(start, end).matchAll(HTML)) {
    const span = { start: start + index, end: start + index + found.length };
    if (BLOCK_TAG.test(tag)) {
      yield paragraphOf(document, { start: from, end: span.start }, marks);
      [from, marks] = [span.end, []];
    } else {
      marks.push({
        ...span,
        text: found.startsWith('&') ? decodeHTMLStrict(found) : tag === 'br' ? ' ' : '',
      });
    }
  }
  yield paragraphOf(document, { start: from, end }, marks);
}

export function markdownParagraphs(document: string): Paragraph[] {
  if (TOO_DEEP.test(document)) return plainParagraphs(document);
  const source = forParser(document);
  const paragraphs: Paragraph[] = [];
  markdown.parse(source).iterate({
    enter({ name, from: start, to: end, node }) {
      if (name === 'HTMLBlock')
        for (const paragraph of htmlParagraphs(source, { start, end })) paragraphs.push(paragraph);
      if (!PROSE.test(name)) return true;
      paragraphs.push(paragraphOf(source, { start, end }, [...inlineMarks(node, source)]));
      return false;
    },
  });
  return paragraphs;
}
