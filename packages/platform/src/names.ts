import { UserError } from './user-error.ts';

/** Finds a name, or an alias of one, in any letter case. A wrong one gets the list of right ones. */
export function pickName<Name extends string>(
  kind: string,
  given: string,
  names: readonly Name[],
  aliases: Readonly<Record<string, Name>> = {},
): Name {
  const wanted = given.trim().toLowerCase();
  const spellings = [...names.map((name) => [name, name] as const), ...Object.entries(aliases)];
  const found = spellings.find(
    ([spelling, name]) => spelling.toLowerCase() === wanted && names.includes(name),
  );
  if (!found) throw new UserError(`Unknown ${kind} "${given}". Choose from: ${names.join(', ')}.`);
  return found[1];
}

const MOST_LISTED = 14;

/** Names for a message, with a count in place of the rest where they are many. */
export function listOf(names: readonly string[]): string {
  const rest = names.length - MOST_LISTED;
  return names.slice(0, MOST_LISTED).join(', ') + (rest > 0 ? ` and ${rest} more` : '');
}
