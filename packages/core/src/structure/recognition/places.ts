import { contentDigest } from '../markup/article.ts';
import type { Row } from '../types.ts';

/** What tells a row from the others when its address cannot. */
export interface RowPlace {
  /** Its title and date, which another notice may share. */
  look: string;
  /** The same only while the row above, or below, and every twin on the page stay where they were. */
  above: string | null;
  below: string | null;
}

export interface KnownPlace {
  look: string;
  place: string;
  key: string;
}

const shortDigest = (text: string): string => contentDigest(text).slice(0, 16);

/** For a later page of a list: the looks of the first page's top rows, and of the previous page's last. */
export interface EarlierLooks {
  top: (string | undefined)[];
  last: string | undefined;
}

export function placesOf(rows: Row[], earlier?: EarlierLooks): RowPlace[] {
  // "Three hours ago" gives another time at each reading, but mostly the same day.
  const all = rows.map(({ title, date }) => shortDigest(`${date?.slice(0, 10)} ${title}`));
  const pinned = all.findIndex((look, index) => look !== earlier?.top[index] || all.lastIndexOf(look) > index);
  const looks = pinned < 0 ? [] : all.slice(pinned);
  const unpinned = looks.map((look, index) => {
    const count = (some: string[]) => some.filter((other) => other === look).length;
    const rank = `${count(looks.slice(0, index))}/${count(looks)}`;
    const above = [earlier?.last, ...looks.slice(0, index)].findLast((other) => other !== look);
    const below = looks.slice(index).find((other) => other !== look);
    return { look, above: above ? `${rank}<${above}` : null, below: below ? `${rank}>${below}` : null };
  });
  return [
    ...all.slice(0, all.length - looks.length).map((look) => ({ look, above: null, below: 'pinned' })),
    ...unpinned,
  ];
}

/**
 * For each row, the key of the page that stood in its place before. A new notice may have an old one's title and date,
 * and come under the same pinned row, so the row above counts only at the foot of a page or over another known row.
 */
export function keysByPlace(places: RowPlace[], known: KnownPlace[]): (string | undefined)[] {
  const keys = new Map(known.map(({ look, place, key }) => [`${look} ${place}`, key]));
  const byAbove = places.map(({ look, above }) => keys.get(`${look} ${above}`));
  const byBelow = places.map(({ look, below }) => keys.get(`${look} ${below}`));
  return places.map(({ below }, index) => {
    const isOverKnown = !below || (byBelow[index + 1] ?? (!places[index + 1]?.below && byAbove[index + 1]));
    // A row that has had another under it, yet is not over it now, may be the twin of one further down.
    const hasMoved = below && known.some(({ look, place }) => look === places[index]!.look && place.includes('>'));
    return byBelow[index] ?? (isOverKnown && !hasMoved ? byAbove[index] : undefined);
  });
}
