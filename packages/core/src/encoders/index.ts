import { bert } from './bert/index.ts';
import { bilstmFamily } from './bilstm/index.ts';
import type { EncoderFamily } from './family.ts';

/** Every encoder family, by its `encoder.kind`. */
export const encoderFamilies: Record<string, EncoderFamily> = {
  bert,
  bilstm: bilstmFamily,
};
