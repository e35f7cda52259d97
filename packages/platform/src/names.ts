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
