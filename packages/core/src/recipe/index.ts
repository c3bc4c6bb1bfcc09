export { deriveBodyRoute, deriveDownloads, type BodySample } from './derive/lessons.ts';
export { draftOf, withoutCacheBusters } from './derive/moving-values.ts';
export {
  deriveAddressing,
  deriveBodyRequest,
  unlikeRows,
  type Addressing,
  type Opened,
  type SeenBody,
} from './derive/notice-route.ts';
export { pagingsOf, type DerivedPaging, type SeenPage } from './derive/paging.ts';
export { freeName } from './derive/request-text.ts';
export { pagingOfSinglePage } from './derive/single-page.ts';
export { findTokens, withTokens, type IssuedToken } from './derive/tokens.ts';
export { guessesNext, hidesLists, mayDrawRows, mayPageByApi, mayReadFragment, mayRewriteLinks } from './doubts.ts';
export { bodyRequestOf, downloadAddressOf, type Lessons } from './lessons.ts';
export { routeRow, textInRow } from './notice.ts';
export {
  changedSpots,
  frameOf,
  isPdf,
  partOf,
  sameEndpoint,
  shapeOf,
  type Exchange,
  type Screen,
  type Spot,
} from './observed.ts';
export { between, issuingText, prepareRecipe } from './prepare.ts';
export { daysOfPeriod } from './ranges/periods.ts';
export { daysReached, hidesToday, lengthened, longerRanges, rangeOf, thawDates, withRange } from './ranges/reach.ts';
export { rangedRecipe, widerView } from './ranges/wider-view.ts';
export { countsPages, firstRequest, hasPaging, pageRequest, readListPage, recipeKey, type ListPage } from './read.ts';
export {
  RecipeMismatchError,
  recipeSchema,
  type BrowserRecipe,
  type HttpRecipe,
  type NoticeRoute,
  type Recipe,
  type RowsRule,
} from './schema.ts';
export {
  asDetail,
  coverage,
  entranceTo,
  findBody,
  holdsAll,
  linesBeyond,
  noticeLines,
  rowHolds,
} from './screen/body.ts';
export {
  buttonForChoice,
  chosenTopic,
  labelOfSpot,
  mayLeave,
  menuChoices,
  nextControls,
  openersOf,
  periodChoices,
  searchButton,
  type MenuChoice,
} from './screen/controls.ts';
export { pagesBefore, pagesOn } from './screen/pages.ts';
export { analysisOf } from './screen/row-sets.ts';
export { ruleWithShownDate } from './screen/shown-date.ts';
export { shownLists, type ShownList } from './screen/shown-list.ts';
export { statedOnScreen } from './screen/stated.ts';
export { isWholeList, sideBySide } from './screen/whole-list.ts';
