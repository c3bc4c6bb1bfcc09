export { DISK_FULL, DiskFullError, isDiskFull, watchDisk } from './full-disk.ts';
export { quietWarnings } from './quiet-warnings.ts';
export { repeatEvery } from './repeat.ts';
export { ENCODE_PASSWORD, isCutShort } from './server-url.ts';
export type { Service } from './service.ts';
export { syncDescriptor, syncFolder, syncTree } from './sync.ts';
export {
  digestOfSecret,
  hashPassword,
  inventPassword,
  inventSecret,
  matchesHash,
  SHORTEST_PASSWORD,
} from './secrets.ts';
