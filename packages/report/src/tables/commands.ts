import { resolveSpec } from '@birte/ablations';
import { tableRuns } from '@birte/experiments';
import { shellWord } from '@birte/platform';
import { type Edition, findShown } from '../edition.ts';
import { slotOf } from '../setup.ts';
import { isKnownProfile } from '../vintage.ts';
import { WANTED_SEEDS } from './cells.ts';

/** The sweep that fills the tables' empty cells, and completes those with few seeds or of another version. */
export function fillCommands(edition: Edition, tableIds: string[]): string[] {
  const { profile, own } = edition;
  if (!isKnownProfile(profile)) return [];
  const lacking = tableRuns(tableIds, { profile, datasets: own ? [own.name] : undefined })
    .filter(({ dataset, request }) => {
      const found = findShown(edition, slotOf(resolveSpec(request, dataset)), dataset);
      return !found || found.runs.length < WANTED_SEEDS || found.vintage !== '';
    })
    .map(({ dataset }) => dataset);
  if (lacking.length === 0) return [];
  // An export does not say where a user's dataset lay.
  const source = own?.origin === 'user' ? (own.path ?? `PATH/TO/${own.name}`) : own?.name;
  const datasets = shellWord(source ?? [...new Set(lacking)].join(','));
  return [`birte sweep --tables=${tableIds.join(',')} --profile=${profile} --dataset=${datasets}`];
}
