export { awardChoiceSchema, awardsOfOrganisation, candidaciesOf, type AwardChoice } from './of-organisation.ts';
export { awardsOfProject } from './of-project.ts';
export {
  DIMENSIONS,
  MOST_WORD_MATCHES,
  noticesBehindTotal,
  totalsOfSearch,
  UNKNOWN_KEY,
  type Dimension,
} from './of-search.ts';
export { OUTLOOK_NAMES, OUTLOOKS, outlookSchema, type OutlookChoice, type OutlookName } from './outlook.ts';
export {
  MONEY_COLUMNS,
  reportSchema,
  type Report,
  type ReportColumn,
  type ReportPaging,
  type ReportRow,
} from './report.ts';
