export { noteRenumbering, noteSession, readAddressing } from './addressing.ts';
export {
  markRepeat,
  namesakes,
  originalKeys,
  renewAddresses,
  rowsShownBefore,
  snapshotOfPage,
  type Namesake,
} from './pages.ts';
export { knownPlaces, looksOfKeys, savePlaces } from './places.ts';
