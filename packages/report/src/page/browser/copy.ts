// A button with `data-copy` copies that text, and says so in the status line beside it.
import { find } from './find.ts';

async function copy(button: HTMLElement): Promise<void> {
  const text = button.dataset.copy!;
  const status = find('[role=status]', button.parentElement!);
  try {
    await navigator.clipboard.writeText(text);
    status.textContent = `Copied as ${button.textContent}`;
  } catch {
    // A page that another machine serves over plain HTTP has no clipboard.
    const field = Object.assign(document.createElement('textarea'), { value: text, readOnly: true });
    field.ariaLabel = 'The text to copy';
    status.replaceChildren('Press Ctrl+C or ⌘C:', field);
    field.focus();
    field.select();
  }
}

export function enableCopying(): void {
  addEventListener('click', ({ target }) => {
    if (target instanceof HTMLElement && 'copy' in target.dataset) void copy(target);
  });
}
