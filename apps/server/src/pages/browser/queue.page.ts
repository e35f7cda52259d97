// Keeps the page current. A section that has not changed is left alone, with its selection.
import { find, findAll } from '@birte/report/browser/find.ts';
import { NO_SERVER, ownAddress, showProblem } from './problem.ts';

const EVERY_MS = 2000;
const PATIENCE_MS = 20_000;
let updatedAt = new Date();

function swap(fresh: HTMLElement): void {
  const old = find(`#${fresh.id}`);
  if (old.innerHTML === fresh.innerHTML) return;
  const focused = old.querySelector<HTMLAnchorElement>('a:focus');
  old.replaceWith(fresh);
  if (focused)
    findAll<HTMLAnchorElement>('section a')
      .find(({ href }) => href === focused.href)
      ?.focus({ preventScroll: true });
}

async function update(): Promise<void> {
  const html = await fetch(ownAddress, {
    headers: { accept: 'text/html' },
    signal: AbortSignal.timeout(PATIENCE_MS),
  })
    .then((response) => response.text())
    .catch(() => '');
  const page = new DOMParser().parseFromString(html, 'text/html');
  const sections = findAll('section', page);
  const problem = page.querySelector('[role=alert]')?.textContent ?? NO_SERVER;
  const isStale = sections.length === 0;
  sections.forEach(swap);
  if (!isStale) updatedAt = new Date();
  document.body.classList.toggle('stale', isStale);
  showProblem(
    isStale ? `${problem} What follows is as it was at ${updatedAt.toLocaleTimeString()}.` : problem,
  );
}

async function poll(): Promise<void> {
  if (!document.hidden) await update();
  setTimeout(poll, EVERY_MS);
}

setTimeout(poll, EVERY_MS);
