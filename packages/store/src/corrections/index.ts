export { warningSubject, type WrapperCheck } from './checks.ts';
export { findNoticeId, listCorrections, type StoredCorrection } from './list.ts';
export { saveCorrections, correctionTarget, withdrawCorrections, type Change } from './save.ts';
export { outdateProposals, spreadWrapper, unspreadWrapper, wrapperStandings, type WrapperStanding } from './spread.ts';
export {
  loadExamples,
  pagesToTry,
  saveProposal,
  staleWrappers,
  waitingPages,
  type Proposal,
  type ProposedChange,
  type StaleWrapper,
  type StoredExample,
} from './wrappers.ts';
