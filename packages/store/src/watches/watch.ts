import type { Language } from '@bidmine/core/display';
import type { Filter } from '@bidmine/core/search';

export const WATCH_KINDS = ['search', 'project', 'health', 'leads'] as const;
export const CHANNELS = ['feed', 'email', 'webhook', 'dingtalk', 'wecom', 'feishu'] as const;
export const LANGUAGES = ['zh', 'en'] as const;

export type WatchKind = (typeof WATCH_KINDS)[number];
export type Channel = (typeof CHANNELS)[number];
export const SIGNED_CHANNELS: Channel[] = ['webhook', 'dingtalk', 'feishu'];

const ROBOT_HOSTS: Partial<Record<Channel, string[]>> = {
  dingtalk: ['oapi.dingtalk.com'],
  wecom: ['qyapi.weixin.qq.com'],
  feishu: ['open.feishu.cn', 'open.larksuite.com'],
};

export const isRobotsOwnAddress = (channel: Channel, address: string): boolean =>
  ROBOT_HOSTS[channel]?.some((host) => URL.parse(address)?.origin === `https://${host}`) ?? false;

/** What may be shown of a watch. */
export interface WatchSettings {
  id: number;
  name: string;
  kind: WatchKind;
  filter: Filter | null;
  /** A notice of the followed project. */
  noticeId: number | null;
  /** The one site whose health is watched; null for all. */
  siteId: number | null;
  channel: Channel;
  /** The hour of the daily digest, in China time; null to deliver at once. */
  digestHour: number | null;
  language: Language;
  feedToken: string;
  createdAt: Date;
  /** Null for one that is the whole team's. */
  personId: number | null;
  paused: boolean;
}

export interface WatchWithSecrets extends WatchSettings {
  address: string;
  secret: string | null;
}

/** The columns of `private.watches w` that make a WatchWithSecrets. */
export const WATCH_COLUMNS = `w.id, w.name, w.kind, w.filter, w.notice_id AS "noticeId", w.site_id AS "siteId", w.channel,
  w.digest_hour AS "digestHour", w.language, w.feed_token AS "feedToken", w.created_at AS "createdAt",
  w.person_id AS "personId", w.paused_at IS NOT NULL AS paused, coalesce(w.address, '') AS address, w.secret`;

/**
 * Whether match `m` of watch `w` may go out. A pause holds back what came since, as does a digest since its hour. A
 * reminder is made at that hour.
 */
export const IS_RELEASED = `coalesce(m.matched_at <= w.paused_at, true) AND (w.digest_hour IS NULL OR m.occasion ->> 'kind' = 'reminder' OR m.matched_at <= date_bin(
  '1 day', now(), timestamptz '2000-01-01 00:00+08' + make_interval(hours => w.digest_hour)))`;
