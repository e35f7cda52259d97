// A control writes to the address, and the page is then drawn from the address alone.
// So Back, a reload or a shared link can never show one choice's figures under another's name.
import { type Address, formatAddress, parseAddress } from './address.ts';
import { applyChoices, choiceOf, type Control } from './controls.ts';
import { enableCopying } from './copy.ts';
import { drawCurves } from './curves.ts';
import { filterErrors } from './errors.ts';
import { find, findAll } from './find.ts';

const editionMenu = find<HTMLSelectElement>('select[name=edition]');
const shownEdition = (): HTMLElement => find('main > :not([hidden])');
const shown = (selector: string): HTMLElement[] =>
  findAll(selector, shownEdition()).filter((one) => !one.closest('[hidden]'));
const shownLinks = (): HTMLAnchorElement[] => findAll('nav[data-edition]:not([hidden]) a');

function currentAddress(): Address {
  const address = parseAddress(location.hash);
  const editions = [...editionMenu.options].map(({ value }) => value);
  const wanted = address.edition || (address.section && find('main').dataset.top);
  return { ...address, edition: editions.find((one) => one === wanted) ?? editions[0] };
}

/** The section just under the navigation. */
function sectionInView(): string {
  const above = shown('section').filter((section) => section.getBoundingClientRect().top < 200);
  return parseAddress(above.at(-1)?.id ?? '').section;
}

function markLink(): void {
  const section = sectionInView();
  for (const link of shownLinks()) {
    const isCurrent = parseAddress(link.hash).section === section;
    const nav = link.parentElement!;
    if (isCurrent && !link.ariaCurrent)
      nav.scrollLeft = link.offsetLeft - nav.offsetLeft - nav.clientWidth / 3;
    link.ariaCurrent = isCurrent ? 'location' : null;
  }
}

function render(): void {
  const { edition, choices } = currentAddress();
  editionMenu.value = edition;
  for (const part of findAll('[data-edition]')) part.hidden = part.dataset.edition !== edition;
  applyChoices(choices, shownEdition());
  for (const link of shownLinks()) link.hash = formatAddress({ ...parseAddress(link.hash), choices });
  shown('.curves').forEach(drawCurves);
  shown('.errors').forEach(filterErrors);
}

/** Renders, and goes to the address's section. */
function visit(): HTMLElement | null {
  render();
  const { edition, section } = currentAddress();
  const target = document.getElementById(`${edition}/${section}`);
  if (target) target.scrollIntoView();
  else scrollTo(0, 0);
  markLink();
  return target;
}

editionMenu.addEventListener('change', () => {
  history.pushState(
    null,
    '',
    formatAddress({ ...currentAddress(), edition: editionMenu.value, section: sectionInView() }),
  );
  visit();
});
find('main').addEventListener('input', ({ target }) => {
  const control = target as Control;
  if (!control.name) return;
  const { choices } = currentAddress();
  choices.set(control.name, choiceOf(control, shownEdition()));
  const hash = formatAddress({ ...parseAddress(control.closest('section')!.id), choices });
  history[control.type === 'search' ? 'replaceState' : 'pushState'](null, '', hash);
  render();
});
// Unlike `hashchange`, this also follows a link to the address that the page already has.
addEventListener('popstate', () => visit()?.focus({ preventScroll: true }));
addEventListener('pageshow', render);
addEventListener('resize', () => shown('.curves').forEach(drawCurves));
addEventListener('scroll', markLink);
enableCopying();
find('main').classList.add('ready');
visit();
