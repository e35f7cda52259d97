import { findAll } from '@birte/report/browser/find.ts';

/** Gives the result's buttons their texts, which are by file extension. */
export function offerDownloads(result: HTMLElement, texts: Record<string, string>): void {
  for (const button of findAll('[data-copy]', result)) button.dataset.copy = texts[button.dataset.copy!];
  for (const button of findAll('[data-download]', result))
    button.onclick = () => {
      const extension = button.dataset.download!;
      const href = URL.createObjectURL(new Blob([texts[extension]]));
      Object.assign(document.createElement('a'), { href, download: `triples.${extension}` }).click();
      URL.revokeObjectURL(href);
    };
}
