/** A mention. Offsets count UTF-16 units, and are null where a gold entity is not in the text. */
export interface Entity {
  text: string;
  start: number | null;
  end: number | null;
  /** Where the data has entity types. */
  type?: string;
  /** The model's probability, on a prediction's `entities`. */
  score?: number;
}

export interface Triple {
  subject: Entity;
  relation: string;
  object: Entity;
  /** The model's probability, on predicted triples. */
  score?: number;
  /** On extracted triples: the sentence or sentences that hold both mentions. */
  evidence?: { start: number; end: number };
}

/** A text with its triples as stored, duplicates kept: the overlap classes count them. */
export interface Example {
  /** On extracted records: the file that the text came from, and the id that it had there. */
  source?: string;
  id?: string | number;
  text: string;
  /** Where the data has entity types: every entity that has one, in a triple or not, in text order. */
  entities?: Entity[];
  triples: Triple[];
}

/** What a person or a model says of a text. */
export type Labels = Pick<Example, 'entities' | 'triples'>;

export const splitNames = ['train', 'dev', 'test'] as const;
export type SplitName = (typeof splitNames)[number];

/** Compares entities as strings: whole, by first word or by last word. */
export type StringRule = 'exact' | 'partial' | 'last-word';
/** Compares entities as mentions: by offsets, or by offsets and type. */
export type MentionRule = 'boundary' | 'strict';
export type MatchRule = StringRule | MentionRule;

/** Names a dataset and pins its content. Plain JSON. */
export interface DatasetRef {
  /** A catalog id such as `webnlg-star`, `sample`, or the base name of a user's file or folder. */
  name: string;
  /** As printed: `WebNLG*`. */
  label: string;
  origin: 'catalog' | 'sample' | 'user';
  /** The absolute file or folder, for a user's dataset. */
  path: string | null;
  /** Depends on the content alone, so it is the same on every host. */
  checksum: string;
  /** The rule of the dataset's headline score, which also chooses the checkpoint. */
  match: MatchRule;
}

/** A dataset as read and aligned. Plain JSON. */
export interface Dataset extends DatasetRef {
  splits: Record<SplitName, Example[]>;
  /** The relations of the training split, sorted. */
  relations: string[];
  /** The entity types of the training split, sorted. Empty where the data has none. */
  entityTypes: string[];
  /** What a run should tell the user, such as that a split was made by us. */
  notes: string[];
}
