// An extractor as the package's users have it, from `birte` and from `birte/web`.
import type { Extractor as Inner } from './extractor.ts';
import type { Text } from './requests.ts';

/** `text.slice(start, end)` of the text that it was found in, less any Markdown inside it. */
export interface Mention {
  text: string;
  start: number;
  end: number;
  /** From a model with entity types. */
  type?: string;
}

export interface Extraction {
  source?: string;
  id?: string | number;
  text: string;
  /** From a model with entity types. */
  entities?: (Mention & { type: string; score: number })[];
  triples: {
    subject: Mention;
    relation: string;
    object: Mention;
    score: number;
    /** The sentence or sentences that hold both mentions. */
    evidence: { start: number; end: number };
  }[];
}

export interface Extractor {
  /** The relations that the model can name. */
  readonly relations: readonly string[];
  /** Empty for a model without them. */
  readonly entityTypes: readonly string[];
  /** A few texts of a public dataset that it gets right. Empty for a model of your own data. */
  readonly examples: readonly string[];
  /** One result for each text, in order. A text may have up to 1 MB. Calls that overlap share batches. */
  extract(texts: readonly (string | Text)[], options?: { signal?: AbortSignal }): Promise<Extraction[]>;
  /** Frees the model's memory. Calls that are under way fail. */
  dispose(): Promise<void>;
}

export function publicExtractor({ extract, ...rest }: Inner): Extractor {
  return { ...rest, extract: (texts, options) => extract(texts, options?.signal) as Promise<Extraction[]> };
}
