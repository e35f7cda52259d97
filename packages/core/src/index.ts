export { type Sentences, sentencesOf } from './encoders/encoder';
export { type Blueprint, buildModel, type Model, type Thresholds } from './model';
export type { Found, Part, Predict } from './models/network';
export { nameInEncoder, newModel } from './new-model';
export { chunksOf, longest } from './rows';
export { type Lesson, type Link, teach, type Teaching } from './teaching';
export type { Window } from './text/tokenizer';
export { unknownId } from './text/word-vocabulary';
