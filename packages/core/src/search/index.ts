export { CLAUSE, clauseSet, FEWEST_PROJECTS, learnClauses, stockTest, type Boilerplate } from './boilerplate.ts';
export { MAX_BODY_CHARACTERS, searchDocument, type SearchDocument } from './document.ts';
export { FilterError, filterErrorOf, filterQuery, filterSchema, parseFilter, type Filter } from './filter.ts';
export { markedWords, partsOfGroup, soughtIn, wordGroupsOf, type WordFilter, type WordGroup } from './groups.ts';
export { snippetOf, splitAtMatches, wordPattern } from './highlight.ts';
export {
  amountBand,
  endBand,
  facetKey,
  PERIOD_MS,
  periodKeys,
  POSTDATED,
  wordKeys,
  type Key,
  type KeyScope,
} from './keys.ts';
export { regionPrefixes } from './regions.ts';
export { endBounds, periodBounds, readPeriod } from './typed-values.ts';
export { foldEach, foldForSearch, splitWords } from './words.ts';
