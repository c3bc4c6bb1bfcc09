export { likenessOf, partsOfTitle, type Described } from './compare.ts';
export { listedNotices, type FilledSheet, type ListedNotice, type SheetCell } from './rows.ts';
export { publisherFinder, type Publisher } from './publishers.ts';
