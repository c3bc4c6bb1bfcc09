export { hasUnsentExtractions, takeUnsentExtractions } from './dispatch.ts';
export { recordFailedTry, settleWithoutSnapshot } from './failure.ts';
export { toRows, type NoticeRows, type NoticeContent } from './rows.ts';
export { saveNotices } from './save.ts';
export { loadSources, type StoredPage } from './source.ts';
export { extractablePages, oldRecordPages } from './stored-pages.ts';
