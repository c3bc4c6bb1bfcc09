export {
  addPerson,
  checkPassword,
  findPerson,
  hasPeople,
  listPeople,
  removePerson,
  setPassword,
  setRole,
  tidyName,
} from './people.ts';
export { ROLES, type PersonId, type PersonRole } from './person.ts';
export { endSessions, listSessions, resumeSession, startSession, type SignIn } from './sessions.ts';
export {
  addToken,
  listTokens,
  TOKEN_KINDS,
  tokenHolder,
  withdrawToken,
  type AccessToken,
  type TokenKind,
} from './tokens.ts';
