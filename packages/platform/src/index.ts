export { buildOnce } from './build-once.ts';
export { sha256OfFiles } from './checksum.ts';
export { download, request } from './download.ts';
export { cacheFolder, commandPath, entryPath, homeFolder, packageRoot } from './folders.ts';
export { FULL_DISK, isFullDisk } from './full-disk.ts';
export { pickName } from './names.ts';
export { notice } from './notice.ts';
export { type Random, seededRandom, seedOf } from './random.ts';
export { messageOf, UserError } from './user-error.ts';
