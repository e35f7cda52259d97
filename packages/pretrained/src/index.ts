export { checkpointFile, checkpointRevision } from './checkpoint.ts';
export { gloveRevision, readGlove } from './glove.ts';
