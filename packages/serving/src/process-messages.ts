/** The child's first question. Each later one is an array of texts. */
export interface Load {
  folder: string;
  threshold?: number;
}

export type Answer<Value> = { value: Value } | { error: string; isUsers: boolean };
