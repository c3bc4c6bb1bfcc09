export { groupIntoOrganisations, type KnownSpelling } from './group.ts';
export { PARTY_ROLES, type PartyRole } from './mentions.ts';
export { comparableName, isCreditCode } from './spelling.ts';
