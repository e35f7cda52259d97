import type { EncoderSpec } from '@birte/config';
import { type Fed, type Field, ints, maxByGroup, type Scope, type Tensor, tf } from '@birte/graph';
import { bilstm, type Timeline, timelineOf } from '../../layers/bilstm.ts';
import { dense } from '../../layers/dense.ts';
import { embed, embedTokens } from '../../layers/embedding.ts';
import { packRows, type Rows } from '../../rows.ts';
import type { Window } from '../../text/tokenizer.ts';
import type { Encoder } from '../encoder.ts';

/** ETL-Span's character CNN. Characters share ids modulo `count`, and id 0 lies beyond a word's ends. */
const CHARACTERS = { perWord: 15, width: 100, count: 1024 };
/** About that of GloVe's vectors. */
const EMBEDDING_DEVIATION = 0.4;

interface Spelling {
  /** [characters, 3]: each character between its neighbours. */
  trigrams: Field;
  /** The row of each character's word. */
  word: Field;
}

function spellingOf(windows: Window[], rows: Rows): Spelling {
  const words = windows.flatMap(({ text, tokens }) => [
    '\u0001',
    ...tokens.map(({ start, end }) => text.slice(start, end).normalize()),
    '\u0002',
  ]);
  // Every row needs a character to take a maximum over, so the filler rows get one too.
  const characters = packRows(
    Array.from({ length: rows.size.value }, (_, row) =>
      Math.min(words[row]?.length ?? 1, CHARACTERS.perWord),
    ),
    (needed) => rows.size.value + rows.room(needed - rows.size.value),
  );
  const trigrams = new Int32Array(3 * characters.size.value);
  const word = new Int32Array(characters.size.value);
  characters.lengths.forEach((length, row) => {
    for (let position = 0; position < length; position++) {
      const index = characters.offsets[row] + position;
      word[index] = row;
      for (let step = 0; step < 3; step++)
        trigrams[3 * index + step] = (words[row]?.charCodeAt(position + step - 1) || 0) % CHARACTERS.count;
    }
  });
  // Filler characters repeat the first, which leaves its word's maximum as it is.
  for (let index = characters.count; index < word.length; index++) trigrams.copyWithin(3 * index, 0, 3);
  return { trigrams: ints(trigrams, characters.size, 3), word: ints(word, characters.size) };
}

function spellingVectors(
  scope: Scope,
  { trigrams, word }: Fed<Spelling>,
  rows: number,
  filters: number,
): Tensor {
  const embedded = embed(
    scope.in('characters'),
    trigrams,
    [CHARACTERS.count, CHARACTERS.width],
    EMBEDDING_DEVIATION,
  );
  return maxByGroup(
    dense(scope.in('convolution'), tf.reshape(embedded, [-1, 3 * CHARACTERS.width]), filters),
    word,
    rows,
  );
}

export function bilstmEncoder(
  spec: EncoderSpec,
  vocabularySize: number,
): Encoder<{ timeline: Timeline; spelling?: Spelling }> {
  return {
    width: spec.width,
    feed: (windows, rows) => ({
      timeline: timelineOf(rows),
      spelling: spec.characterFilters > 0 ? spellingOf(windows, rows) : undefined,
    }),
    encode(scope, { ids, own: { timeline, spelling } }) {
      let states = embedTokens(scope.in('words'), ids, [vocabularySize, spec.embedding], EMBEDDING_DEVIATION);
      if (spelling)
        states = tf.concat(
          [states, spellingVectors(scope, spelling, ids.shape[0], spec.characterFilters)],
          1,
        );
      for (let layer = 0; layer < spec.layers; layer++) {
        states = bilstm(
          scope.in('layer').in(layer),
          [{ x: scope.dropout(states, spec.dropout) }],
          timeline,
          spec.width,
        );
      }
      return states;
    },
    pool: (_, cls) => cls,
  };
}
