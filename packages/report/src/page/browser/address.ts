// The report's whole state is its address: `#EDITION/SECTION?CONTROL=VALUE&...`.

export interface Address {
  /** Empty in `#table-2`, which is a section of the edition at the top of the report's folder. */
  edition: string;
  section: string;
  choices: URLSearchParams;
}

export function parseAddress(hash: string): Address {
  const [, path, query] = /^#?([^?]*)(.*)$/s.exec(hash)!;
  // Unlike decodeURIComponent, this reads a broken escape as it stands.
  const [section, edition = ''] = new URLSearchParams(`path=${path}`).get('path')!.split('/').reverse();
  return { edition, section, choices: new URLSearchParams(query) };
}

export function formatAddress({ edition, section, choices }: Address): string {
  return `#${edition}/${section}${choices.size > 0 ? `?${choices}` : ''}`;
}
