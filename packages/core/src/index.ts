export { type Sentences, sentencesOf } from './encoders/encoder.ts';
export type { EncoderSources } from './encoders/family.ts';
export { encoderFamilies } from './encoders/index.ts';
export { buildModel, type Model, type ModelConfig, type Reading, type Thresholds } from './model.ts';
export { modelNames, models } from './models/index.ts';
export {
  type LabelledWindow,
  type Link,
  lossesOf,
  type Part,
  type Predict,
  type WindowPrediction,
} from './models/network.ts';
export type { EncoderChoice } from './models/recipes.ts';
export { chunksOf, longest, type Room } from './rows.ts';
export { checkSpec, differingKeys, encoderLabel, schemaAt, settingKeys, specSchema } from './spec.ts';
export type { Window } from './text/tokenizer.ts';
export { unknownId } from './text/word-vocabulary.ts';
export type { BirteSpec } from './models/birte/settings.ts';
