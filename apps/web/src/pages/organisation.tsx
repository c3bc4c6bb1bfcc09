import { PARTY_ROLES, type PartyRole } from '@bidmine/core/organisations';
import { readSummaries } from '@bidmine/store/browse';
import {
  chooseOrganisation,
  latestNoticesOf,
  mergeOrganisations,
  organisationsNamed,
  profileOf,
  readOrganisation,
  roleOf,
  splitOrganisation,
  type Organisation,
} from '@bidmine/store/organisations';
import { hasOldNotices } from '@bidmine/store/projects';
import { awardChoiceSchema, awardsOfOrganisation, candidaciesOf } from '@bidmine/store/totals';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { Pool } from 'pg';
import { z } from 'zod';
import { textsFor } from '../language/choose.ts';
import { found, idIn, joiningSchema, read, refusalIn, splittingSchema, typedText } from '../requests.ts';
import { doneQuery, Layout, sendPage, useTexts } from '../views/layout.tsx';
import { Mending } from '../views/mending.tsx';
import { NoticeList } from '../views/notice-list.tsx';
import { Card, LinkButton, ListCard, PARTY_PATHS, RefusalMessage, Tabs } from '../views/parts.tsx';
import { Profile, PublishedContacts } from '../views/profile.tsx';
import { ReportPage } from '../views/report-page.tsx';
import {
  addressWith,
  Caveats,
  DownloadLinks,
  pagingAfter,
  queryOf,
  ReportTable,
  ROWS_A_PAGE,
} from '../views/report.tsx';
import { OrganisationsPage, spellingLabel } from './organisations.tsx';

const LATEST_NOTICES = 20;

const roleSchema = z.object({ role: z.enum(PARTY_ROLES).optional(), after: z.unknown().optional() });

async function loadOrganisation(pool: Pool, organisation: Organisation, wanted?: PartyRole) {
  const [{ id }, role] = [organisation, roleOf(organisation, wanted)];
  const [profile, awards, latest, relinking] = await Promise.all([
    profileOf(pool, id, role),
    awardsOfOrganisation(pool, id, role, {}, { limit: ROWS_A_PAGE }),
    latestNoticesOf(pool, id, role, LATEST_NOTICES).then((ids) => readSummaries(pool, ids)),
    hasOldNotices(pool),
  ]);
  return { organisation, role, profile, awards, latest, relinking };
}

function OrganisationPage(props: Awaited<ReturnType<typeof loadOrganisation>> & { refused?: string }) {
  const { organisation, role, profile, awards, latest } = props;
  const { organisation: texts, analysis } = useTexts();
  const { id, name, names, creditCode } = organisation;
  const path = `/organisations/${id}`;
  const parts = names.map((spelling) => ({ id: spelling.id, label: spellingLabel(spelling) }));
  return (
    <Layout title={name} section="trends">
      <header class="heading">
        <div>
          <p class="meta">
            <span>ID {id}</span>
            {creditCode && (
              <span>
                {texts.creditCode} {creditCode}
              </span>
            )}
          </p>
          <h1>{name}</h1>
        </div>
        <div class="actions">
          <LinkButton href={addressWith('/', { [role]: name })}>{texts.all}</LinkButton>
          <LinkButton href={addressWith('/watches/new', { [role]: name })}>{texts.watch}</LinkButton>
        </div>
      </header>
      <RefusalMessage reason={props.refused} />
      <Caveats relinking={props.relinking} />
      <div class="stack">
        <Tabs
          tabs={organisation.roles.map((each) => ({
            label: texts.roles[each],
            href: `${path}?role=${each}`,
            isCurrent: each === role,
          }))}
        />
        <Profile id={id} role={role} profile={profile} />
        {awards.total.rows > 0 && (
          <Card title={texts.awardList} id="awards">
            <ReportTable report={awards} />
            <div class="toolbar">
              {awards.total.rows > ROWS_A_PAGE && (
                <LinkButton href={`${path}/awards?role=${role}`}>{texts.allAwards}</LinkButton>
              )}
              <DownloadLinks path={`${path}/awards`} query={queryOf({ role })} />
            </div>
            <small>
              {analysis.method} {texts.sharedNote}
            </small>
          </Card>
        )}
        <div class="halves">
          <PublishedContacts contacts={profile.contacts} />
          <ListCard title={texts.spellings}>
            {parts.length > 1 ? parts.map(({ label }) => <li>{label}</li>) : []}
          </ListCard>
          <Mending path={path} texts={texts} parts={parts} />
        </div>
        <section>
          <h2>{texts.latest}</h2>
          <NoticeList notices={latest} />
        </section>
      </div>
    </Layout>
  );
}

export function addOrganisationPages(app: FastifyInstance, pool: Pool): void {
  const organisationIn = async (request: FastifyRequest) =>
    found(await readOrganisation(pool, idIn(request)), 'organisation');
  const backTo = ({ id, name }: Organisation, role: PartyRole, ...more: unknown[]) => (
    <p class="meta">
      <a href={`/organisations/${id}?role=${role}`}>{name}</a>
      {more.filter(Boolean).map((each) => (
        <span>{String(each)}</span>
      ))}
    </p>
  );

  for (const role of PARTY_ROLES) {
    app.get(PARTY_PATHS[role], async (request, reply) => {
      const { name } = read(z.object({ name: typedText }), request.query);
      const named = await organisationsNamed(pool, name);
      const relinking = named.length === 0 && (await hasOldNotices(pool));
      if (named.length > 1 || relinking)
        return sendPage(reply, <OrganisationsPage q={name} found={named} relinking={relinking} />);
      return sendPage(reply, <OrganisationPage {...await loadOrganisation(pool, found(named[0], role), role)} />);
    });
  }

  app.get('/organisations/:id', async (request, reply) => {
    const [organisation, { role }] = [await organisationIn(request), read(roleSchema, request.query)];
    if (organisation.id !== idIn(request))
      return reply.redirect(addressWith(`/organisations/${organisation.id}`, { role }));
    return sendPage(reply, <OrganisationPage {...await loadOrganisation(pool, organisation, role)} />);
  });

  app.get('/organisations/:id/awards', async (request, reply) => {
    const organisation = await organisationIn(request);
    const { after, role: wanted, ...choice } = read(awardChoiceSchema.extend(roleSchema.shape), request.query);
    const [role, paging, texts] = [roleOf(organisation, wanted), pagingAfter(after), textsFor(request)];
    const other = choice.with === undefined ? undefined : await readOrganisation(pool, choice.with);
    return sendPage(
      reply,
      <ReportPage
        title={texts.organisation.awardList}
        above={backTo(
          organisation,
          role,
          texts.organisation.roles[role],
          choice.year === 'unknown' ? texts.analysis.undated : choice.year,
          other?.name,
        )}
        path={`/organisations/${organisation.id}/awards`}
        query={queryOf({ role, ...choice })}
        offset={paging.offset}
        report={await awardsOfOrganisation(pool, organisation.id, role, choice, paging)}
        relinking={await hasOldNotices(pool)}
      />,
    );
  });

  app.get('/organisations/:id/candidacies', async (request, reply) => {
    const organisation = await organisationIn(request);
    const { after, won } = read(roleSchema.extend({ won: z.stringbool().optional() }), request.query);
    const paging = pagingAfter(after);
    return sendPage(
      reply,
      <ReportPage
        title={textsFor(request).organisation.candidacies}
        above={backTo(organisation, 'supplier')}
        path={`/organisations/${organisation.id}/candidacies`}
        query={queryOf({ won })}
        offset={paging.offset}
        report={await candidaciesOf(pool, organisation.id, { won }, paging)}
        relinking={await hasOldNotices(pool)}
      />,
    );
  });

  const actions = {
    join: async (id: number, form: unknown) =>
      mergeOrganisations(pool, id, (await chooseOrganisation(pool, read(joiningSchema, form).other)).id),
    split: (_id: number, form: unknown) => splitOrganisation(pool, read(splittingSchema, form).part),
  };
  for (const action of ['join', 'split'] as const) {
    app.post(`/organisations/:id/${action}`, async (request, reply) => {
      const organisation = await organisationIn(request);
      try {
        return reply.redirect(
          `/organisations/${await actions[action](organisation.id, request.body)}${doneQuery(action)}`,
          303,
        );
      } catch (error) {
        const refused = refusalIn(error);
        return sendPage(
          reply.code(400),
          <OrganisationPage {...await loadOrganisation(pool, organisation)} refused={refused} />,
        );
      }
    });
  }
}
