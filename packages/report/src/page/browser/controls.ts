// Menus, checkboxes and fields, to and from the choices in the address. A name that it lacks has its default.
import { find, findAll } from './find.ts';

export type Control = HTMLInputElement | HTMLSelectElement;

/** Checkboxes of one name make one list. */
export function choiceOf(control: Control, edition: HTMLElement): string {
  if (control.type !== 'checkbox') return control.value;
  return findAll<HTMLInputElement>('input:checked', edition)
    .filter(({ name }) => name === control.name)
    .map(({ value }) => value)
    .join(',');
}

export function applyChoices(choices: URLSearchParams, edition: HTMLElement): void {
  for (const control of findAll<Control>('input, select', edition)) {
    const choice = choices.get(control.name);
    if (control instanceof HTMLSelectElement)
      control.selectedIndex = Math.max(
        0,
        [...control.options].findIndex(({ value }) => value === choice),
      );
    else if (control.type === 'checkbox')
      control.checked = choice?.split(',').includes(control.value) ?? control.defaultChecked;
    else if (control.value !== (choice ?? '')) control.value = choice ?? '';
  }
  for (const switcher of findAll('.switcher', edition)) {
    const { selectedIndex } = find<HTMLSelectElement>('select', switcher);
    findAll(':scope > .panel', switcher).forEach((panel, index) => (panel.hidden = index !== selectedIndex));
  }
}
