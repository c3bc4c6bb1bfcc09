import { CATALOGUE, CATALOGUE_REGIONS } from '../catalogue/index.ts';
import { groupBy } from '../collections.ts';
import type { Health } from '../names.ts';
import { regionPrefixes } from '../search/regions.ts';
import { hostOf } from '../site-address.ts';
import { fold } from '../values/text.ts';
import type { ListedNotice } from './rows.ts';
import { anyWordOf } from './vocabulary.ts';

interface Site {
  id: number;
  host: string;
  name: string | null;
  startUrls: string[];
  health: Health;
  paused: boolean;
}

/** A site where a notice was, or may have been, published. */
export interface Publisher {
  host: string;
  name: string | null;
  /** An address to add it by. */
  url: string;
  /** What points to it. A region is only a guess. */
  basis: 'link' | 'name' | 'region';
  /** Set if it has been added. */
  site: { id: number; health: Health; paused: boolean } | null;
}

/** Links that nearly all lead to one host are the service's own pages. */
const OWN_LINK_SHARE = 0.9;
const PUBLIC_BODY = /\.(?:gov|edu|org|ac|mil)\.cn$/;
const PLACE = new RegExp(anyWordOf('place'));

const catalogued = (host: string) => CATALOGUE.find(({ url }) => hostOf(url) === host);

function hostsOfTheService(notices: ListedNotice[], sites: Site[]): Set<string> {
  const links = notices.flatMap((notice) => notice.links).filter(({ isOriginal }) => !isOriginal);
  const dominant = groupBy(links, ({ column }) => column).flatMap((column) =>
    groupBy(
      column.map(({ url }) => hostOf(url)),
      (host) => host.split('.').slice(-2).join(),
    )
      .filter((hosts) => hosts.length >= column.length * OWN_LINK_SHARE)
      .flat(),
  );
  const publishes = (host: string) =>
    PUBLIC_BODY.test(host) || catalogued(host) || sites.some((site) => site.host === host);
  return new Set([...new Set(dominant)].filter((host) => !publishes(host)));
}

function provinceOf({ region, buyer, title }: ListedNotice): string | undefined {
  const places = [
    ...(region?.split(/[^\p{Script=Han}]+/u) ?? []),
    ...[buyer, title].flatMap((text) => PLACE.exec(text ?? '') ?? []),
  ];
  const provincesOf = (place: string) => [...new Set(regionPrefixes(place).map((code) => code.slice(0, 2)))];
  const [code] = places.map(provincesOf).find((codes) => codes.length === 1) ?? [];
  return code && PROVINCES.get(code);
}

const PROVINCES = new Map(CATALOGUE_REGIONS.map((name) => [regionPrefixes(name)[0], name]));

/** Tells, for any of these notices, where to get it from. */
export function publisherFinder(notices: ListedNotice[], sites: Site[]): (notice: ListedNotice) => Publisher[] {
  const ofTheService = hostsOfTheService(notices, sites);
  const named = [
    ...CATALOGUE,
    ...sites.map(({ name, host, startUrls }) => ({ name, url: startUrls[0] ?? `http://${host}/` })),
  ];

  function publisherAt(address: string, basis: Publisher['basis']): Publisher {
    const host = hostOf(address);
    const [entry, site] = [catalogued(host), sites.find((each) => each.host === host)];
    return {
      host,
      name: entry?.name ?? site?.name ?? null,
      url: entry?.url ?? new URL('/', address).href,
      basis,
      site: site ? { id: site.id, health: site.health, paused: site.paused } : null,
    };
  }

  return (notice) => {
    const link = notice.links.find(({ url, isOriginal }) => isOriginal || !ofTheService.has(hostOf(url)));
    if (link) return [publisherAt(link.url, 'link')];
    const source = named.find(
      ({ name, url }) => notice.source && [name ?? '', hostOf(url)].map(fold).includes(fold(notice.source)),
    );
    if (source) return [publisherAt(source.url, 'name')];
    const province = provinceOf(notice);
    return CATALOGUE.filter(({ region }) => region === province)
      .map(({ url }) => publisherAt(url, 'region'))
      .filter(({ site }) => !site);
  };
}
