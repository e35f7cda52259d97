export { checkpointRevision } from './checkpoint.ts';
export { gloveRevision, readGlove } from './glove.ts';
export { openCheckpoint } from './open-checkpoint.ts';
export { Safetensors, type StoredTensor, writeSafetensors } from './safetensors.ts';
