import { find } from '@birte/report/browser/find.ts';

export const NO_SERVER = 'The server does not answer. Check that birte serve is still running.';

/** Says what is wrong at the top of the page, or with '' that nothing is. */
export function showProblem(message: string): HTMLElement {
  const alert = find('[role=alert]');
  // A screen reader would say it again.
  if (alert.textContent !== message) alert.textContent = message;
  return alert;
}

/** This page's address. `fetch` refuses a relative one if the user signed in through the address. */
export const ownAddress = location.origin + location.pathname;
