export { announceNotices } from './arrivals.ts';
export { changeWatch, forgetTrouble, pauseWatch, renewFeed, watchWithSecrets } from './change.ts';
export { latestEvents, pendingEvents, type WatchEvent } from './events.ts';
export { LONGEST_NAME } from './input.ts';
export { addWatch, listWatches, removeWatch, type Watch } from './manage.ts';
export { matchOccasions, WATCH_FOLLOWS, type Occasion } from './occasions.ts';
export { bookTurn, claimDueWatches, markDelivered, markFailed, releaseClaim, type Timing } from './outbox.ts';
export { PREVIEW_DAYS, previewWatch, type WatchPreview } from './preview.ts';
