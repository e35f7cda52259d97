// What the process that holds a model is asked, and what it answers. Questions overlap, and have numbers.
import type { ExtractorOptions, Text } from '@birte/extraction';

export interface Load {
  folder: string;
  options: ExtractorOptions;
}

export type Question = { load: Load } | { texts: Text[] };

export type ParentMessage = { number: number } & (Question | { withdrawn: true });

export type Answer = { number: number } & ({ value: unknown } | { error: string; isUsers: boolean });
