// The IRIs and literals that Turtle and N-Triples share.
import { UserError } from '@birte/platform';

export const DEFAULT_BASE = 'urn:birte:';
export const RDFS = 'http://www.w3.org/2000/01/rdf-schema#';

function percentEncoded(text: string): string {
  return Buffer.from(text).toString('hex').toUpperCase().replace(/../g, '%$&');
}

/** Letters and digits of any script may stand in an IRI. The rest is percent-encoded, as are . and .. */
function iriSegment(name: string): string {
  return name
    .normalize()
    .replace(/[^\p{L}\p{N}_~. -]+|^\.\.?$/gu, percentEncoded)
    .replaceAll(' ', '%20');
}

/** Gives IRIs such as `<BASEentity/NAME>`. */
export function iriMaker(base: string): (kind: string, ...names: string[]) => string {
  if (!/^[a-z][a-z\d+.-]*:[^\s\p{Cc}\p{Cs}<>"{}|^`\\]*$/iu.test(base) || !/[/#:]$/.test(base))
    throw new UserError(
      `--base must be an IRI that ends in /, # or :, such as https://example.org/, and "${base}" is not.`,
    );
  return (kind, ...names) => `<${base}${kind}/${names.map(iriSegment).join('/')}>`;
}

/** Every escape that JSON writes means the same here. RDF has no lone surrogates, so each becomes U+FFFD. */
export function literal(text: string): string {
  return JSON.stringify(text.toWellFormed());
}
