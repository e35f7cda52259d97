export { buildOnce } from './build-once';
export { sha256OfFiles } from './checksum';
export { download, request } from './download';
export { cacheFolder, entryPath, homeFolder, packageRoot } from './folders';
export { FULL_DISK, isFullDisk } from './full-disk';
export { pickName } from './names';
export { notice } from './notice';
export { type Random, seededRandom, seedOf } from './random';
export { messageOf, UserError } from './user-error';
