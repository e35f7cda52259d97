// What the readers left out or changed, and where.
import type { Place } from './place.ts';

/**
 * `fault`: something to look at, so `data check` lists each place. `change`: expected in such data, and only
 * counted. `quiet`: not shown, but the checksum has to know that the file was not read plainly.
 */
export type Level = 'fault' | 'change' | 'quiet';

export interface Remark {
  what: string;
  level: Level;
  places: Place[];
}

export type Remarks = Map<string, Remark>;

export function addRemark(remarks: Remarks, what: string, place: Place, level: Level = 'fault'): void {
  remarks.getOrInsertComputed(what, () => ({ what, level, places: [] })).places.push(place);
}

/** A line for each kind of remark, with its count. */
export function describeRemarks(remarks: Remarks): string[] {
  return [...remarks.values()]
    .filter(({ level }) => level !== 'quiet')
    .map(({ what, places }) => {
      const [first, ...others] = new Set(places.map(({ file }) => file));
      return `In ${first}${others.length > 0 ? ` and ${others.length} more` : ''}, ${what}: ${places.length}.`;
    });
}
