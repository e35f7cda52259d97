import type { Example } from '@birte/datasets';
import { uncertainty } from './uncertainty.ts';

/**
 * Gives records by falling uncertainty, and equals in the order that they came, each with its position in
 * the input, from 1. They wait in a temporary SQLite database, which sorts on disk and leaves no file behind.
 */
export async function* uncertainFirst(
  examples: AsyncIterable<Example> | Iterable<Example>,
): AsyncGenerator<{ example: Example; position: number }> {
  const { default: Database } = await import('better-sqlite3');
  const database = new Database('');
  try {
    database.exec('CREATE TABLE records (position INTEGER PRIMARY KEY, uncertainty REAL, json TEXT); BEGIN');
    const insert = database.prepare('INSERT INTO records (uncertainty, json) VALUES (?, ?)');
    for await (const example of examples) insert.run(uncertainty(example), JSON.stringify(example));
    const sorted = database.prepare<[], { position: number; json: string }>(
      'SELECT position, json FROM records ORDER BY uncertainty DESC, position',
    );
    for (const { position, json } of sorted.iterate())
      yield { example: JSON.parse(json) as Example, position };
  } finally {
    database.close();
  }
}
