// Evaluation scripts keep a record's gold labels and add their own under a like key: `spo_list_pred`,
// `predicted_relations`. Whatever the format, such a record is read twice, once with each set.

type JsonRecord = Record<string, unknown>;

const TRIPLE_KEYS = [
  'triples',
  'triple_list',
  'relation_list',
  'relationMentions',
  'spo_list',
  'relations',
  'relation',
  'labels',
];
const ENTITY_KEYS = ['entities', 'entity_list', 'entityMentions', 'spans'];
const PREDICTED = /^(?:(.+)_)?pred(?:s|ict|icted|ictions?)?(?:_(.+))?$/;
const GOLD = /^(?:(.+)_)?(?:gold|true|truth)(?:_(.+))?$/;

/** The values of the keys that a pattern matches, each under the format's own key. */
function renamed(record: JsonRecord, pattern: RegExp): JsonRecord {
  const found: JsonRecord = {};
  for (const key in record) {
    const match = pattern.exec(key);
    if (!match) continue;
    const own =
      (match[1] ?? match[2])?.replace(/^label$/, 'relation') ??
      TRIPLE_KEYS.find((each) => each in record && typeof record[each] === typeof record[key]);
    const isLabels = own === 'relation' ? typeof record[key] === 'string' : Array.isArray(record[key]);
    if (own && isLabels && [...TRIPLE_KEYS, ...ENTITY_KEYS].includes(own)) found[own] = record[key];
  }
  return found;
}

export interface Sides {
  /** Null where the record holds only predictions. */
  gold: JsonRecord | null;
  predicted: JsonRecord;
  /** Otherwise the entities of `predicted` are the gold ones, which its relations point at. */
  predictsEntities: boolean;
}

/** The record with its gold labels and with its predicted ones, or null if it has no predictions. */
export function splitSides(record: JsonRecord): Sides | null {
  const predicted = renamed(record, PREDICTED);
  if (Object.keys(predicted).length === 0) return null;
  const gold = { ...renamed(record, GOLD), ...record };
  const goldKeys = TRIPLE_KEYS.filter((key) => key in gold);
  const none = Object.fromEntries(goldKeys.map((key) => [key, key === 'relation' ? 'none' : []]));
  return {
    gold: goldKeys.length > 0 ? gold : null,
    predicted: { ...gold, ...none, ...predicted },
    predictsEntities: ENTITY_KEYS.some((key) => key in predicted),
  };
}

/** A key named like predictions that holds records. It is only asked of a record that has none that we read. */
export function unreadPredictions(record: JsonRecord): string | undefined {
  const holdsRecords = (value: unknown): boolean =>
    typeof (Array.isArray(value) ? value[0] : value) === 'object' && value !== null;
  return Object.keys(record).find((key) => /pred(?!icate)/i.test(key) && holdsRecords(record[key]));
}
