export { type Sentences, sentencesOf } from './encoders/encoder.ts';
export { type Blueprint, buildModel, type Model, type Thresholds } from './model.ts';
export type { Found, Part, Predict } from './models/network.ts';
export { nameInEncoder, newModel } from './new-model.ts';
export { chunksOf, longest } from './rows.ts';
export { type Lesson, type Link, teach, type Teaching } from './teaching.ts';
export type { Window } from './text/tokenizer.ts';
export { unknownId } from './text/word-vocabulary.ts';
