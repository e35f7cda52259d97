// Draws the training curves that are switched on, each with its name at its end.
import { find, findAll } from './find.ts';
import { epochScale, logScale, type Scale, valueScale } from './scales.ts';

type Point = [epoch: number, value: number];

interface Curve {
  name: string;
  /** Its line of the legend. */
  entry: HTMLElement;
  colour: string;
  dashes: string;
  points: Point[];
}

const [LEFT, TOP, BOTTOM, LINE, LETTER] = [52, 12, 40, 14, 7];

function svg(
  tag: string,
  attributes: Record<string, string | number>,
  ...children: (Node | string)[]
): SVGElement {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

function readCurve(entry: HTMLElement, measure: string): Curve {
  const [{ dataset }, swatch] = [find('span', entry), find('path', entry)];
  return {
    entry,
    name: dataset.name!,
    colour: swatch.getAttribute('stroke')!,
    dashes: swatch.getAttribute('stroke-dasharray')!,
    points: (JSON.parse(dataset[measure]!) as Point[]).filter(([, value]) => measure === 'f1' || value > 0),
  };
}

/** The curve's last point up to an epoch. */
const pointAt = ({ points }: Curve, epoch: number): Point =>
  points.findLast(([at]) => at <= epoch) ?? points[0];

/** Places near the wanted ones, which ascend, that are a line apart and end above `floor`. */
function spread(wanted: number[], floor: number): number[] {
  let last = -Infinity;
  return wanted
    .map((place) => (last = Math.max(place, last + LINE)))
    .map((place, index) => Math.min(place, floor - LINE * (wanted.length - 1 - index)));
}

function axes(x: Scale, y: Scale, right: number, floor: number): SVGElement {
  return svg(
    'g',
    { class: 'axes' },
    ...y.ticks.flatMap((tick) => [
      svg('path', { d: `M${LEFT},${y.at(tick)}H${right}` }),
      svg('text', { x: LEFT - 6, y: y.at(tick) + 4, 'text-anchor': 'end' }, String(tick)),
    ]),
    ...x.ticks.map((tick) => svg('text', { x: x.at(tick), y: floor + 18 }, String(tick))),
    svg('text', { x: (LEFT + right) / 2, y: floor + 35 }, 'Epoch'),
  );
}

export function drawCurves(box: HTMLElement): void {
  const chart = find<SVGSVGElement>('.chart', box);
  const [measure, axis] = findAll<HTMLSelectElement>('select', box);
  const all = findAll('.legend label', box).map((entry) => readCurve(entry, measure.value));
  const curves = all.filter(({ entry, points }) => entry.matches(':has(:checked)') && points.length > 0);
  const lastEpoch = Math.max(2, ...curves.map(({ points }) => points.at(-1)![0]));
  const width = box.clientWidth;
  const floor = TOP + Math.max(320, LINE * curves.length);
  const letters = Math.min(
    Math.floor((0.3 * width) / LETTER),
    Math.max(0, ...curves.map(({ name }) => name.length)),
  );
  const right = width - 14 - LETTER * letters;

  // The steep start would leave the differences that matter a few pixels.
  const fitted = curves.flatMap(({ points }) => points.slice(axis.value === 'late' ? points.length / 3 : 0));
  const values = fitted.length > 0 ? fitted.map(([, value]) => value) : [1, 100];
  const x = epochScale(lastEpoch, [LEFT, right]);
  const y = (measure.value === 'f1' ? valueScale : logScale)(values, [floor, TOP]);
  const endOf = (curve: Curve): number => y.at(pointAt(curve, lastEpoch)[1]);
  const places = spread(curves.sort((a, b) => endOf(a) - endOf(b)).map(endOf), floor);
  const groups = curves.map(({ name, colour, dashes, points }, index) => {
    // `h0` gives a curve of one epoch a dot.
    const d = `M${points.map(([epoch, value]) => [x.at(epoch), y.at(value)]).join('L')}h0`;
    const label = name.length > letters ? `…${name.slice(1 - letters)}` : name;
    return svg(
      'g',
      { class: 'curve', color: colour },
      svg('title', {}, name),
      svg(
        'svg',
        { width, height: floor + 3 },
        svg('path', { d, 'stroke-dasharray': dashes, 'stroke-width': points.length > 1 ? 2 : 7 }),
      ),
      svg('text', { x: right + 8, y: places[index] + 4 }, label),
    );
  });
  const cursor = svg('path', { class: 'cursor' });
  chart.setAttribute('viewBox', `0 0 ${width} ${floor + BOTTOM}`);
  chart.replaceChildren(axes(x, y, right, floor), cursor, ...groups);

  let epoch = lastEpoch;
  function read(wanted: number): void {
    epoch = Math.max(1, Math.min(lastEpoch, Math.round(wanted)));
    cursor.setAttribute('d', `M${x.at(epoch)},${TOP}V${floor}`);
    find('legend', box).textContent = `${measure.selectedOptions[0].text} by epoch ${epoch}`;
    for (const curve of all) {
      const value = pointAt(curve, epoch)?.[1];
      find('b', curve.entry).textContent =
        (measure.value === 'f1' ? value?.toFixed(1) : value?.toPrecision(3)) ?? '';
    }
  }
  function highlight(chosen?: Curve): void {
    for (const curve of all) curve.entry.classList.toggle('chosen', curve === chosen);
    const isDrawn = curves.includes(chosen!);
    groups.forEach((group, index) => group.classList.toggle('dimmed', isDrawn && curves[index] !== chosen));
  }
  read(lastEpoch);
  chart.onpointermove = ({ clientX, clientY }) => {
    const { left, top } = chart.getBoundingClientRect();
    read(1 + ((clientX - left - LEFT) / (right - LEFT)) * (lastEpoch - 1));
    const distance = (curve: Curve): number => Math.abs(y.at(pointAt(curve, epoch)[1]) - (clientY - top));
    highlight(curves.toSorted((a, b) => distance(a) - distance(b))[0]);
  };
  chart.onpointerleave = () => highlight();
  chart.onkeydown = ({ key }) => read(epoch + (key === 'ArrowLeft' ? -1 : key === 'ArrowRight' ? 1 : 0));
  for (const curve of all) {
    const checkbox = find('input', curve.entry);
    curve.entry.onpointerenter = checkbox.onfocus = () => highlight(curve);
    curve.entry.onpointerleave = checkbox.onblur = () => highlight();
  }
}
