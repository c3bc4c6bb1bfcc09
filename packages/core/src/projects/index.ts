export { CHANGED_FIELDS, isRevision, type ProjectChange } from './changes.ts';
export { FACTS_VERSION, factsOf, type NoticeFacts } from './facts.ts';
export { LINK_REASONS, type LinkingContext } from './group.ts';
export { linkKeysOf } from './keys.ts';
export { stageLinksIn } from './page-links.ts';
export { findProjects, type Project, type ProjectMember } from './project.ts';
export { tiesBetween } from './ties.ts';
export { describeChange, wordChange } from './wording.ts';
