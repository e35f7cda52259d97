import { RESERVED_IDS, wordsOf } from '../../text/word-vocabulary.ts';
import type { EncoderFamily } from '../family.ts';
import { bilstmEncoder } from './network.ts';

export const bilstmFamily: EncoderFamily<null> = {
  ignores: () => ['encoder.keptLayers', 'encoder.pretrained'],
  faults: ({ name }) => [[name !== null, 'A BiLSTM has no checkpoint. Choose the encoder with --encoder.']],

  async start({ glove, embedding }, { knownWords, trainingTexts, heldOutTexts, wordVectors }) {
    const trained = wordsOf(trainingTexts, knownWords);
    if (glove === null) return { vocabulary: { words: trained }, shape: null };

    // A word of dev or test that GloVe knows keeps its vector, though training never sees it.
    const heldOut = wordsOf(heldOutTexts);
    const vectors = await wordVectors(glove, [...trained, ...heldOut], embedding);
    const words = [...new Set([...trained, ...heldOut.filter((word) => vectors.has(word))])];
    return {
      vocabulary: { words },
      shape: null,
      pretrained({ nameInGroup }, random) {
        if (nameInGroup !== 'words.weight') return undefined;
        const table = random();
        words.forEach((word, index) =>
          table.set(vectors.get(word) ?? [], (RESERVED_IDS + index) * embedding),
        );
        return table;
      },
    };
  },

  encoder: (spec, _, vocabulary) =>
    bilstmEncoder(spec, RESERVED_IDS + (vocabulary as { words: string[] }).words.length),
};
