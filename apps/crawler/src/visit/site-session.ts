const busyUntil = new Map<number, Promise<unknown>>();

/** Waits until no list of a site is being learnt or opening its session in this process. */
export const sessionIsFree = async (siteId: number): Promise<unknown> => busyUntil.get(siteId);

/** A site may honour only the token that it issued last, so work that depends on one takes turns. */
export function holdingSession<T>(siteId: number, work: () => Promise<T>): Promise<T> {
  const result = sessionIsFree(siteId).then(work);
  const done: Promise<unknown> = Promise.allSettled([result]).then(
    () => busyUntil.get(siteId) === done && busyUntil.delete(siteId),
  );
  busyUntil.set(siteId, done);
  return result;
}
