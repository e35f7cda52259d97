import * as Plot from '@observablehq/plot';
import { parseHTML } from 'linkedom';

/** Narrow enough that its text can be read when a phone scales it down. */
const WIDTH = 460;
/** The height and the length of a line of a title or a legend. */
export const LINE = 16;
export const LONGEST_NAME = 68;

/** These stand out on a light page and on a dark one. */
const palette = [
  ...['#3b78d8', '#e0782b', '#2f9e6e', '#d1495b', '#9168cf', '#17a2b8'],
  ...['#b59410', '#d863b0', '#8c6d58', '#78899c', '#7aa629'],
];

/** The page's own colour, which is dark in dark mode. */
export const BACKGROUND = 'var(--page)';

/** A plot that is also written as a file, `ID.svg`. */
export interface Picture {
  id: string;
  svg: string;
}

export function colourOf(index: number): string {
  return palette[index % palette.length];
}

/** With `colourOf`, it tells 44 lines apart. */
export function dashesOf(index: number): string {
  const dashes = ['none', '7 4', '2 3', '9 3 2 3'];
  return dashes[Math.floor(index / palette.length) % dashes.length];
}

/** An SVG that can stand in a page or in a file of its own. */
export function draw(options: Plot.PlotOptions): string {
  const { document } = parseHTML('<!doctype html><html></html>');
  const svg = Plot.plot({ document, width: WIDTH, ...options });
  svg.setAttribute('xmlns', 'http://www.w3.org/2000/svg');
  svg.setAttribute('font-size', '12');
  svg.setAttribute('role', 'img');
  return svg.outerHTML;
}

/** A name cut to a length that a plot has room for. XML allows no control character. */
export function shortened(name: string, length: number): string {
  const characters = [...name.replace(/\p{Cc}/gu, ' ')];
  return characters.length > length ? `${characters.slice(0, length - 1).join('')}…` : characters.join('');
}

/** In a page, a plot takes the page's colours. In a file it brings its own. */
export function standalone(svg: string): string {
  return `${svg.replace('<svg ', '<svg style="color:#1c2330;background:#fff" ').replaceAll(`fill="${BACKGROUND}"`, 'fill="white"')}\n`;
}
