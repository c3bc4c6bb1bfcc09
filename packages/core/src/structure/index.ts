export { analysePage, isFileReply } from './analyse.ts';
export { unwrap } from './data/unwrap.ts';
export { isSamePage, normaliseUrl, requestKey } from './identity.ts';
export { noticeHtmlFromJson } from './json-notice.ts';
export { loginWall } from './login-wall.ts';
export { noticeLinks } from './markup/links.ts';
export { forgetOutline, outlineOfReply, packedTreeOf } from './markup/outline.ts';
export { hiddenDownloads, withDownloads, type Download } from './notice-page/downloads.ts';
export { joinBody } from './notice-page/join.ts';
export { lookAt, type Look } from './notice-page/look.ts';
export { neighboursOf } from './notice-page/neighbours.ts';
export { isStageName, offersWholeText, partsByFit, partsOf, type Part } from './notice-page/parts.ts';
export { judgeLook, lacksNotice, type Lack } from './notice-page/showing.ts';
export { formerAddresses } from './query-encoding.ts';
export { keysByPlace, placesOf, type KnownPlace } from './recognition/places.ts';
export { hasOtherTitle, reusesAddresses } from './recognition/reuse.ts';
export { joinPages, nextPageOfNotice } from './notice-page/later-pages.ts';
export { addressShape, isSameNotice, renumberedLines } from './recognition/repeats.ts';
export { changedSession, mayCarrySession, sharedSessionId, type SessionSlot } from './recognition/sessions.ts';
export {
  isNotice,
  mayNameNotice,
  isTimeStep,
  subjectOfAnchor,
  subjectOfList,
  subjectOfTitle,
  subjectOfTopic,
} from './subject.ts';
export { completesTitle } from './titles.ts';
export {
  blankAnalysis,
  type Link,
  type PageAnalysis,
  type PageLabel,
  type Refusal,
  type Row,
  type Stated,
  type Subject,
} from './types.ts';
export { forgetsList, looksLikeNotice, narrows, urlPattern } from './url-pattern.ts';
export { buildTree, castVote, verdictOf, type TreeBranch, type Votes } from './url-tree.ts';
export { withDictionary, words } from './vocabulary.ts';
