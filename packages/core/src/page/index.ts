export { decodeReply, encodingOf } from './decode.ts';
export { ASIDE_ON_SCREEN } from './furniture.ts';
export { GARBLED_TEXT, isGarbledName, likelierEncoding } from './garbled.ts';
export { unpackTree, type PackedTree } from './packed.ts';
export { parsePage, type PageTree } from './parse.ts';
export type { PageRequest, Reply } from './reply.ts';
