import { UserError } from '@birte/platform';

/** Where a record starts. Both numbers count from 1. */
export interface Place {
  file: string;
  record: number;
  line: number;
}

export function describePlace({ file, record, line }: Place): string {
  return `${file}, record ${record} (line ${line})`;
}

/** An error that already names its place. */
export class PlacedError extends UserError {}

export function faultAt(place: Place, cause: string): UserError {
  return new PlacedError(`${describePlace(place)}: ${cause}.`);
}
