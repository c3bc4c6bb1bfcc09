export { dueDatesOf, listLeads, type Lead } from './list.ts';
export { changeLead, findNote, LONGEST_NOTE, marksOfProject, removeNote, type LeadMark } from './marks.ts';
export { colleaguesMarks, unreadOfFollowed, unreadOfWatch } from './news.ts';
export { markRead, markUnread, standingsOf, type NoticeStanding } from './reads.ts';
export { LEAD_STAGES, OPEN_STAGES, type DeadlineKind, type LeadStage } from './stages.ts';
