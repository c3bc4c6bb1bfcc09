export { binder } from './bind.ts';
export { filterSql } from './conditions.ts';
export { findAllNotices, findNotices } from './find.ts';
export { sortOf } from './order.ts';
export { resultsSchema, searchNotices, type MatchCount, type Results } from './search.ts';
export { readSnippets } from './snippets.ts';
export { searchUpkeep } from './upkeep.ts';
export { indexNotices } from './write.ts';
