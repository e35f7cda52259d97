// Running an export. Nothing here needs Node.
export { configOf } from './config.ts';
export {
  checkFile,
  damaged,
  type Digest,
  graphFile,
  type Manifest,
  MANIFEST_FILE,
  parseManifest,
  stagesOf,
  WEIGHTS_FILE,
} from './manifest.ts';
export { runtimeOf } from './runtime.ts';
