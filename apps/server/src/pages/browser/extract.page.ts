import { enableCopying } from '@birte/report/browser/copy.ts';
import { find, findAll } from '@birte/report/browser/find.ts';
import { offerDownloads } from './downloads.ts';
import { NO_SERVER, ownAddress, showProblem } from './problem.ts';

const form = find<HTMLFormElement>('form');
const field = find<HTMLTextAreaElement>('#text');
const chooser = find<HTMLInputElement>('input[type=file]');
const [working, result] = [find('#working'), find('#result')];

const mostBytes = Number(form.dataset.mostBytes);
const TOO_LARGE = `That is more than this page reads at once: 1 MB in a text, and ${mostBytes / 1e6} MB in all. The command birte extract reads any amount.`;
const refusals: Record<number, string> = {
  401: 'The server did not accept the token. Reload the page to sign in again. Your text is kept.',
  413: TOO_LARGE,
  429: 'The server is busy. Try again shortly.',
};

async function encoded(file: File): Promise<{ name: string; base64: string }> {
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Error(`${file.name} cannot be read. If it is a folder, drop the files that are in it.`);
  });
  return { name: file.name, base64: new Uint8Array(bytes).toBase64() };
}

/** Throws what the user should read. */
async function ask(
  input: string | File[],
  signal: AbortSignal,
): Promise<{ html: string; downloads: Record<string, string> }> {
  if (new Blob([input].flat()).size > mostBytes) throw new Error(TOO_LARGE);
  const body = typeof input === 'string' ? { text: input } : { files: await Promise.all(input.map(encoded)) };
  const response = await fetch(ownAddress, { method: 'POST', body: JSON.stringify(body), signal }).catch(
    () => null,
  );
  const answer = await response?.json().catch(() => null);
  if (!response || !answer) throw new Error(NO_SERVER);
  if (!response.ok) throw new Error(refusals[response.status] ?? answer.error);
  return answer;
}

let underWay: AbortController | undefined;

/** The last request wins. A result is never left under a text that it is not of. */
async function extract(input: string | File[]): Promise<void> {
  underWay?.abort();
  const { signal } = (underWay = new AbortController());
  showProblem('');
  result.ariaBusy = 'true';
  working.textContent = 'Extracting…';
  const answer = await ask(input, signal).catch((error: Error) => error);
  if (signal.aborted) return;
  result.ariaBusy = null;
  if (answer instanceof Error) {
    working.textContent = result.innerHTML = '';
    return showProblem(answer.message).scrollIntoView({ block: 'center' });
  }
  // The server has escaped every text in it.
  result.innerHTML = answer.html;
  offerDownloads(result, answer.downloads);
  working.textContent = `Found: ${find('h2', result).textContent.toLowerCase()}`;
  if (result.getBoundingClientRect().top > innerHeight - 150) result.scrollIntoView();
}

/** For this tab alone, through a reload or a visit to another page. */
function keepText(): void {
  try {
    sessionStorage.setItem('text', field.value);
  } catch {
    // It is past the quota, and so past what the server reads. An older text must not come back in its place.
    sessionStorage.removeItem('text');
  }
}

/** Picks out, in its passage, the two mentions of the triple that is pointed at. */
function pickOut({ target }: Event): void {
  for (const mark of findAll('.picked', result)) mark.classList.remove('picked');
  const triple = (target as Element).closest<HTMLElement>('[data-spans]');
  for (const span of triple?.dataset.spans?.split(' ') ?? [])
    triple?.closest('article')?.querySelector(`p [data-span="${span}"]`)?.classList.add('picked');
}

field.value ||= sessionStorage.getItem('text') ?? '';
field.oninput = keepText;
field.onkeydown = ({ key, ctrlKey, metaKey }) => {
  if (key === 'Enter' && (ctrlKey || metaKey)) form.requestSubmit();
};
form.onsubmit = (event) => {
  event.preventDefault();
  void extract(field.value);
};
for (const example of findAll('.example'))
  example.onclick = () => {
    field.value = example.textContent;
    keepText();
    form.requestSubmit();
  };

find('#choose').onclick = () => chooser.click();
chooser.onchange = () => {
  void extract([...(chooser.files ?? [])]);
  chooser.value = '';
};
for (const type of ['dragover', 'dragleave', 'drop'] as const)
  addEventListener(type, (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    document.body.classList.toggle('dropping', type === 'dragover');
    if (type === 'drop') void extract([...event.dataTransfer.files]);
  });

for (const type of ['pointerover', 'focusin']) addEventListener(type, pickOut);
enableCopying();
