export { addPages, addRows, isOnWalk, lockFrontier, noteSkippedLinks, recheckRows, requestPage } from './add.ts';
export { putOffDownloads } from './attachments.ts';
export { checkNow } from './check-now.ts';
export { claimPage, type ClaimedPage, type CrawledSite } from './claim.ts';
export { CLAIMED_AHEAD, reviveFailedPages, takeDuePages, takeLostPages, type DuePage } from './dispatch.ts';
export {
  areRowsFailing,
  CHAIN_END,
  endChain,
  isListedElsewhere,
  markAsProject,
  putOffRows,
  siblingsOf,
  snapshotOfRecord,
  storedAs,
  unknownLinks,
} from './kin.ts';
export { PRIORITY, type LostPage, type NewPage, type Tally, type Walk } from './page.ts';
export { nextDue, stillFailing, workLeft } from './progress.ts';
export { dropPage, finishPage, setBack, type Fetched, type Setback } from './settle.ts';
export { adoptFormerAddresses } from './former-addresses.ts';
export { saveSnapshot, saveUsualSnapshot, type NewSnapshot } from './snapshots.ts';
export { recordYield, saveLessons, voteOnNode, yieldOfSite } from './url-nodes.ts';
