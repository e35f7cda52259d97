import { drawSample } from '../../sampling.ts';
import type { ModelDefinition } from '../definition.ts';
import { birtePredictor } from './decoding.ts';
import { birteParts } from './losses.ts';
import { birteNetwork } from './network.ts';
import { forDataset, recipes } from './recipes.ts';
import { birteSettings, type BirteSpec } from './settings.ts';

export const birte: ModelDefinition<BirteSpec> = {
  settings: birteSettings,
  recipes,
  forDataset,
  faults: ({ network }) => [
    [network.routes.includes('entities') && network.routes.length > 1, 'The route "entities" stands alone.'],
    [
      network.context && network.scorer === 'biaffine',
      'The biaffine has no place for network.context. Use network.scorer=lowRank.',
    ],
    [
      network.decoder === 'nested' && network.tagging === 'bio',
      'B/I/O tags cannot mark nested entities. Use network.tagging=binary.',
    ],
    [
      network.pooler && network.width !== null,
      'network.pooler needs the width of the encoder. Use network.width=null.',
    ],
  ],
  network(spec, encoder, relations) {
    const model = birteNetwork(spec, encoder, relations);
    return {
      sample: (labelled, random) => drawSample(labelled, spec.train, random),
      parts: birteParts(model),
      predictor: (compile) => birtePredictor(model, compile),
    };
  },
};
