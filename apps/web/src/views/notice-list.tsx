import { DAY_MS } from '@bidmine/core/china-time';
import { dayOf, regionName } from '@bidmine/core/display';
import { CATEGORY_NAMES, NOTICE_TYPE_NAMES } from '@bidmine/core/names';
import { describeChange, isRevision, type ProjectChange } from '@bidmine/core/projects';
import { AMOUNTS, type NoticeType } from '@bidmine/core/record';
import { markedWords, splitAtMatches, wordPattern, type Filter } from '@bidmine/core/search';
import type { NoticeSummary } from '@bidmine/store/browse';
import { sortOf } from '@bidmine/store/search';
import { useContext } from 'preact/hooks';
import { OcrTag } from './attachments.tsx';
import { Countdown } from './countdown.tsx';
import { DoubtLine } from './doubts.tsx';
import { useTexts } from './layout.tsx';
import { StageTag, Standings, StarButton } from './lead-parts.tsx';
import { Money, PartyLink } from './parts.tsx';

type Listed = NoticeSummary & { snippet?: string | null; changes?: ProjectChange[] };

const listedDay = ({ publishedAt }: NoticeSummary) => publishedAt && dayOf(publishedAt);

export function PublishedDay({ notice }: { notice: NoticeSummary }) {
  const { analysis } = useTexts();
  return notice.publishedAt ? <time>{listedDay(notice)}</time> : <span>{analysis.undated}</span>;
}

export const Highlighted = ({ text, pattern }: { text: string; pattern: RegExp | undefined }) => (
  <>{splitAtMatches(text, pattern).map((piece, index) => (index % 2 === 1 ? <mark>{piece}</mark> : piece))}</>
);

export function TypeTag({ type }: { type: NoticeType | null }) {
  const { language } = useTexts();
  return type && <span class={`tag ${type}`}>{NOTICE_TYPE_NAMES[type][language]}</span>;
}

interface RowProps {
  notice: Listed;
  pattern: RegExp | undefined;
  query: string;
  showsDay: boolean;
}

function Row({ notice, pattern, query, showsDay }: RowProps) {
  const { common, fields, leads, language } = useTexts();
  const standing = useContext(Standings).get(notice.id);
  const anchor = `n${notice.id}`;
  const amountField = AMOUNTS.find((field) => notice[field] !== null);
  const winners = [...new Set(notice.awards.flatMap(({ suppliers }) => suppliers))];
  const titleExplains = pattern && notice.title?.match(pattern);
  return (
    <li class={`result ${standing ? (standing.isRead ? 'read' : 'unread') : ''}`} id={anchor}>
      {standing && notice.projectId && (
        <StarButton noticeId={notice.id} isStarred={standing.isStarred} anchor={anchor} />
      )}
      <div class="about">
        <h3 aria-description={standing?.isRead === false ? leads.unread : undefined}>
          <a href={`/notices/${notice.id}${query}`}>
            <Highlighted text={notice.title ?? common.untitled} pattern={pattern} />
          </a>
        </h3>
        <p class="meta">
          <TypeTag type={notice.noticeType} />
          {standing?.stage && <StageTag stage={standing.stage} assignee={standing.assignee} />}
          {showsDay && <PublishedDay notice={notice} />}
          {notice.ocrFields.length > 0 && <OcrTag />}
          {notice.buyer?.name && <PartyLink role="buyer" name={notice.buyer.name} />}
          {notice.region && <span>{regionName(notice.region)}</span>}
          {notice.category && <span>{CATEGORY_NAMES[notice.category][language]}</span>}
        </p>
        {winners[0] && (
          <p class="meta">
            <span>{fields.winner}</span>
            <PartyLink role="supplier" name={winners[0]} />
            {winners.length > 1 && <span>+{winners.length - 1}</span>}
          </p>
        )}
        {notice.changes?.map(
          (change) =>
            isRevision(change, notice.noticeType) && <p class="revision">{describeChange(change, language)}</p>,
        )}
        <DoubtLine doubts={notice.doubts} />
        {notice.snippet && !titleExplains && (
          <p class="snippet">
            <Highlighted text={notice.snippet} pattern={pattern} />
          </p>
        )}
      </div>
      <div class="stakes">
        {amountField && (
          <span>
            <small>{fields[amountField]}</small> <Money yuan={notice[amountField] ?? 0} />
          </span>
        )}
        <Countdown notice={notice} />
      </div>
    </li>
  );
}

function DayHeading({ day }: { day: string | null }) {
  const { common, analysis, tag } = useTexts();
  if (!day) return <h2 class="day">{analysis.undated}</h2>;
  const nearby = { [dayOf(new Date())]: common.today, [dayOf(new Date(Date.now() - DAY_MS))]: common.yesterday };
  const weekday = new Date(day).toLocaleDateString(tag, { weekday: 'short', timeZone: 'UTC' });
  return (
    <h2 class="day">
      <time datetime={day}>{day}</time> <span>{nearby[day] ?? weekday}</span>
    </h2>
  );
}

interface ListProps {
  notices: Listed[];
  filter?: Filter | undefined;
}

/** The filter's words are marked here, and in the notices linked to. */
export function NoticeLines({ notices, filter = {}, showsDay = true }: ListProps & { showsDay?: boolean }) {
  const pattern = wordPattern(filter);
  const query = pattern ? `?${new URLSearchParams({ mark: markedWords(filter) })}` : '';
  return (
    <ol class="rows">
      {notices.map((notice) => (
        <Row notice={notice} pattern={pattern} query={query} showsDay={showsDay} />
      ))}
    </ol>
  );
}

/** By date, notices stand under a heading for each day. */
export function NoticeList({ notices, filter = {} }: ListProps) {
  if (sortOf(filter) !== 'date') return <NoticeLines notices={notices} filter={filter} />;
  return (
    <>
      {[...new Set(notices.map(listedDay))].map((day) => (
        <section>
          <DayHeading day={day} />
          <NoticeLines
            notices={notices.filter((notice) => listedDay(notice) === day)}
            filter={filter}
            showsDay={false}
          />
        </section>
      ))}
    </>
  );
}
