export { checkpointFile, checkpointRevision } from './checkpoint';
export { gloveRevision, readGlove } from './glove';
