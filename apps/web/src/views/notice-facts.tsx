import { exactYuan, headingOf, regionName, roughYuan, showValue } from '@bidmine/core/display';
import type { Declaration } from '@bidmine/core/field-kinds';
import { FIELDS, IN_READING_ORDER, type Contact } from '@bidmine/core/record';
import { OTHER_FIELDS } from '@bidmine/core/wrapper';
import type { Notice } from '@bidmine/store/browse';
import type { ComponentChildren } from 'preact';
import { wordingOf } from '../language/choose.ts';
import type { Texts } from '@bidmine/core/language';
import { SourceMarks } from './attachments.tsx';
import { DoubtNote } from './doubts.tsx';
import { useTexts } from './layout.tsx';
import { Card, DataTable, Money, PartyLink, type TableColumn } from './parts.tsx';
import { dialStrings } from './phones.ts';

/** What a path in the record is called: `awards.0.amount` is "Winner 1 · Amount". */
export function fieldLabel(path: string, { fields }: Texts): string {
  if (path.startsWith(OTHER_FIELDS)) return path.slice(OTHER_FIELDS.length);
  const [, list, position, part] = /^(.+)\.(\d+)\.(\w+)$/.exec(path) ?? [];
  if (!list || !part) return wordingOf(fields, path);
  return `${wordingOf(fields, list)} ${Number(position) + 1} · ${wordingOf(fields, part)}`;
}

function showAmount(yuan: number, { language }: Texts) {
  const [rough, exact] = [roughYuan(yuan, language), exactYuan(yuan, language)];
  return (
    <>
      <strong>{rough}</strong> {rough !== exact && <span class="muted">{exact}</span>}
    </>
  );
}

function showContacts(contacts: Contact[] = []) {
  if (contacts.length === 0) return null;
  return contacts.map(({ name, phones, email }) => (
    <span class="contact">
      {name && <span>{name}</span>}
      {dialStrings(phones).map((number, index) => (
        <a href={`tel:${number}`}>{phones[index]}</a>
      ))}
      {email && <a href={`mailto:${encodeURIComponent(email).replace('%40', '@')}`}>{email}</a>}
    </span>
  ));
}

const showFields = (value: unknown): string =>
  typeof value === 'string'
    ? value
    : Object.values(value ?? {})
        .map(showFields)
        .join(Array.isArray(value) ? '\n' : ' · ');

/** By the paths that evidence and corrections use. */
function factsOf(notice: Notice, texts: Texts): [path: string, value: ComponentChildren][] {
  const { buyer, agency } = notice;
  const show = (name: (typeof IN_READING_ORDER)[number]) => {
    if (name === 'region') return regionName(notice.region);
    const shown = showValue(notice[name], FIELDS[name], texts.language);
    return typeof shown === 'number' ? showAmount(shown, texts) : shown;
  };
  // The title and the type head the page.
  const listed = IN_READING_ORDER.filter((name) => name !== 'title' && name !== 'noticeType');
  const values = (arePassages: boolean) =>
    Object.fromEntries(
      listed.filter((name) => (FIELDS[name].kind === 'passage') === arePassages).map((name) => [name, show(name)]),
    );
  const facts = {
    ...values(false),
    'buyer.name': buyer?.name && <PartyLink role="buyer" name={buyer.name} />,
    'buyer.address': buyer?.address,
    'buyer.contacts': showContacts(buyer?.contacts),
    'agency.name': agency?.name && <PartyLink role="agency" name={agency.name} />,
    'agency.address': agency?.address,
    'agency.contacts': showContacts(agency?.contacts),
    projectContacts: showContacts(notice.projectContacts),
    ...values(true),
    ...Object.fromEntries(
      Object.entries(notice.fields ?? {}).map(([name, values]) => [OTHER_FIELDS + name, showFields(values)]),
    ),
  };
  return Object.entries(facts).filter(([path, value]) => value || notice.evidence[path]?.doubt);
}

/** The text that a field, or the parts of one, came from. */
function EvidenceNote({ notice, path }: { notice: Notice; path: string }) {
  const texts = useTexts();
  const sources = Object.entries(notice.evidence).filter(([key]) => key === path || key.startsWith(`${path}.`));
  if (sources.length === 0) return null;
  const doubt = sources.find(([, source]) => source.doubt)?.[1].doubt;
  return (
    <>
      {doubt && <DoubtNote doubt={doubt} />}
      <SourceMarks sources={sources.map(([, source]) => source)} />
      <details class="evidence">
        <summary>{texts.notice.evidence}</summary>
        {[...new Map(sources.map(([, source]) => [source.text, source])).values()].map(({ text, rule, confidence }) => (
          <blockquote>
            {text}
            <small>{texts.notice.rule(rule, Math.round(confidence * 100))}</small>
          </blockquote>
        ))}
      </details>
    </>
  );
}

export function FactList({ notice }: { notice: Notice }) {
  const texts = useTexts();
  return (
    <Card title={texts.notice.facts}>
      <dl class="facts">
        {factsOf(notice, texts).map(([path, value]) => (
          <div data-field={path}>
            <dt>{fieldLabel(path, texts)}</dt>
            <dd>
              <span class="value">{value}</span>
              <EvidenceNote notice={notice} path={path} />
            </dd>
          </div>
        ))}
      </dl>
      {notice.attributes.length > 0 && (
        <details class="more">
          <summary>{texts.notice.attributes}</summary>
          <dl class="facts">
            {notice.attributes.map(({ name, value }) => (
              <div>
                <dt>{name}</dt>
                <dd>{value}</dd>
              </div>
            ))}
          </dl>
        </details>
      )}
    </Card>
  );
}

function showCell(value: unknown, { kind }: Declaration): ComponentChildren {
  if (typeof value === 'number' && kind === 'yuan') return <Money yuan={value} />;
  if (typeof value === 'number' && kind === 'percent') return `${value}%`;
  if (!Array.isArray(value)) return value as string | number | null;
  return value.map((name: string) => (
    <div>
      <PartyLink role="supplier" name={name} />
    </div>
  ));
}

function List({ notice, list }: { notice: Notice; list: 'lots' | 'awards' | 'candidates' | 'items' }) {
  const { language, notice: texts } = useTexts();
  const rows: Record<string, unknown>[] = notice[list];
  if (rows.length === 0) return null;

  const columns = Object.entries<Declaration>(FIELDS[list].parts).map(
    ([name, part]): TableColumn<Record<string, unknown>> => [
      headingOf(part, language),
      (row) => showCell(row[name], part),
    ],
  );
  if (Object.keys(notice.evidence).some((path) => path.startsWith(list))) {
    columns.push(['', (_, index) => <EvidenceNote notice={notice} path={`${list}.${index}`} />]);
  }
  return (
    <Card title={texts[list]}>
      <DataTable rows={rows} columns={columns} />
    </Card>
  );
}

/** Lots, winners, candidates and items. */
export const Lots = ({ notice }: { notice: Notice }) => (
  <>
    <List notice={notice} list="lots" />
    <List notice={notice} list="awards" />
    <List notice={notice} list="candidates" />
    <List notice={notice} list="items" />
  </>
);
