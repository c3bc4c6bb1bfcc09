import { exactYuan, regionName, roughYuan, shortTime } from '@bidmine/core/display';
import { CATEGORY_NAMES, METHOD_NAMES } from '@bidmine/core/names';
import type { Contact } from '@bidmine/core/record';
import { OTHER_FIELDS } from '@bidmine/core/wrapper/correctable';
import type { Notice } from '@bidmine/store/browse/shapes';
import type { ComponentChildren } from 'preact';
import { wordingOf } from '../language/choose.ts';
import type { Texts } from '../language/en.ts';
import { useTexts } from './layout.tsx';
import { Card, Money, PartyLink, Table } from './parts.tsx';

const AMOUNTS = ['budget', 'ceilingPrice', 'awardAmount', 'bidBond'] as const;
const TIMES = ['publishedAt', 'documentsFrom', 'documentsUntil', 'bidDeadline', 'openingAt', 'awardDate'] as const;

/** What a path in the record is called: `awards.0.amount` is "Winner 1 · Amount". */
export function fieldLabel(path: string, { fields }: Texts): string {
  if (path.startsWith(OTHER_FIELDS)) return path.slice(OTHER_FIELDS.length);
  const [, list, position, part] = /^(.+)\.(\d+)\.(\w+)$/.exec(path) ?? [];
  if (!list || !part) return wordingOf(fields, path);
  return `${wordingOf(fields, list)} ${Number(position) + 1} · ${wordingOf(fields, part)}`;
}

function showAmount(yuan: number | null, { language }: Texts) {
  if (yuan === null) return null;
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
      {phones.map((phone) => (
        <a href={`tel:${phone.replace(/[^\d+-]/g, ',')}`}>{phone}</a>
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
  const { buyer, agency, method, category } = notice;
  const facts = {
    projectName: notice.projectName,
    projectNumber: notice.projectNumber,
    method: method && METHOD_NAMES[method][texts.language],
    category: category && CATEGORY_NAMES[category][texts.language],
    region: regionName(notice.region),
    ...Object.fromEntries(AMOUNTS.map((path) => [path, showAmount(notice[path], texts)])),
    ...Object.fromEntries(TIMES.map((path) => [path, notice[path] && shortTime(notice[path])])),
    submissionPlace: notice.submissionPlace,
    'buyer.name': buyer?.name && <PartyLink role="buyer" name={buyer.name} />,
    'buyer.address': buyer?.address,
    'buyer.contacts': showContacts(buyer?.contacts),
    'agency.name': agency?.name,
    'agency.address': agency?.address,
    'agency.contacts': showContacts(agency?.contacts),
    projectContacts: showContacts(notice.projectContacts),
    scope: notice.scope,
    qualifications: notice.qualifications,
    ...Object.fromEntries(
      Object.entries(notice.fields ?? {}).map(([name, values]) => [OTHER_FIELDS + name, showFields(values)]),
    ),
  };
  return Object.entries(facts).filter(([, value]) => value);
}

/** The text that a field, or the parts of one, came from. */
export function Evidence({ notice, path }: { notice: Notice; path: string }) {
  const texts = useTexts();
  const sources = Object.entries(notice.evidence).filter(([key]) => key === path || key.startsWith(`${path}.`));
  if (sources.length === 0) return null;
  return (
    <details class="evidence">
      <summary>{texts.notice.evidence}</summary>
      {[...new Map(sources.map(([, source]) => [source.text, source])).values()].map(({ text, rule, confidence }) => (
        <blockquote>
          {text}
          <small>{texts.notice.rule(rule, Math.round(confidence * 100))}</small>
        </blockquote>
      ))}
    </details>
  );
}

export function Facts({ notice }: { notice: Notice }) {
  const texts = useTexts();
  return (
    <Card title={texts.notice.facts}>
      <dl class="facts">
        {factsOf(notice, texts).map(([path, value]) => (
          <div data-field={path}>
            <dt>{fieldLabel(path, texts)}</dt>
            <dd>
              <span class="value">{value}</span>
              <Evidence notice={notice} path={path} />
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

const money = (yuan: number | null) => yuan !== null && <Money yuan={yuan} />;

const suppliersOf = ({ suppliers }: { suppliers: string[] }) =>
  suppliers.map((name) => (
    <div>
      <PartyLink role="supplier" name={name} />
    </div>
  ));

/** Winners, candidates and items. */
export function Lots({ notice }: { notice: Notice }) {
  const { fields, notice: texts } = useTexts();
  const evidenceOf = (list: string) => (_row: unknown, index: number) =>
    Object.keys(notice.evidence).some((path) => path.startsWith(list)) && (
      <Evidence notice={notice} path={`${list}.${index}`} />
    );
  const { awards, candidates, items } = notice;
  return (
    <>
      {awards.length > 0 && (
        <Card title={texts.awards}>
          <Table
            rows={awards}
            columns={[
              [fields.lot, ({ lot }) => lot],
              [fields.supplier, suppliersOf],
              [fields.amount, ({ amount }) => money(amount)],
              [fields.rate, ({ rate }) => rate !== null && `${rate}%`],
              ['', evidenceOf('awards')],
            ]}
          />
        </Card>
      )}
      {candidates.length > 0 && (
        <Card title={texts.candidates}>
          <Table
            rows={candidates}
            columns={[
              [fields.lot, ({ lot }) => lot],
              [fields.rank, ({ rank }) => rank],
              [fields.supplier, suppliersOf],
              [fields.amount, ({ amount }) => money(amount)],
              ['', evidenceOf('candidates')],
            ]}
          />
        </Card>
      )}
      {items.length > 0 && (
        <Card title={texts.items}>
          <Table
            rows={items}
            columns={[
              [fields.lot, ({ lot }) => lot],
              [fields.itemName, ({ name }) => name],
              [fields.brand, ({ brand }) => brand],
              [fields.model, ({ model }) => model],
              [fields.quantity, ({ quantity }) => quantity],
              [fields.unitPrice, ({ unitPrice }) => money(unitPrice)],
              [fields.budget, ({ budget }) => money(budget)],
              ['', evidenceOf('items')],
            ]}
          />
        </Card>
      )}
    </>
  );
}
