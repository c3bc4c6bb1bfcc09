import { dayOf } from '@bidmine/core/display';
import { PARTY_ROLES } from '@bidmine/core/organisations';
import { filterSchema, parseFilter } from '@bidmine/core/search';
import { exportReport } from '@bidmine/export';
import { CONTENT_TYPES, EXPORT_FORMATS } from '@bidmine/export/formats';
import type { Connection } from '@bidmine/store/connection';
import { readAcrossNotices } from '@bidmine/store/long-read';
import {
  organisationSchema,
  profileOf,
  profileSchema,
  readOrganisation,
  roleOf,
  searchOrganisations,
} from '@bidmine/store/organisations';
import { hasOldNotices } from '@bidmine/store/projects';
import {
  awardChoiceSchema,
  awardsOfOrganisation,
  candidaciesOf,
  DIMENSIONS,
  noticesBehindTotal,
  OUTLOOK_NAMES,
  OUTLOOKS,
  outlookSchema,
  reportSchema,
  totalsOfSearch,
  type Report,
  type ReportPaging,
} from '@bidmine/store/totals';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { ZodTypeProvider } from 'fastify-type-provider-zod';
import type { Pool } from 'pg';
import { z } from 'zod';
import { found, idIn, typedText } from '../requests.ts';
import { described } from './described.ts';
import { idParams, limitSchema } from './schemas.ts';

const roleQuery = z.object({ role: z.enum(PARTY_ROLES).optional().describe('By default, the first of its `roles`') });
const by = z.enum(DIMENSIONS).default('month');
const relinking = z
  .boolean()
  .describe("An earlier release's notices are still being linked, so the figures are incomplete");

const reportQuery = z.object({
  limit: limitSchema,
  offset: z.coerce.number().int().min(0).default(0).describe('How many rows to skip'),
  format: z.enum(EXPORT_FORMATS).optional().describe('Download every row as a file of this kind'),
  lang: z.enum(['zh', 'en']).default('zh').describe("The language of a file's headings"),
});

const OUTLOOK_SUMMARIES = {
  contracts: 'Contracts that are about to end',
  intentions: 'Intentions whose month is near, and which have no tender yet',
  prices: 'Unit prices by item and brand',
};

export function addAnalysisRoutes(app: FastifyInstance, connection: Connection): void {
  const { pool } = connection;
  const api = app.withTypeProvider<ZodTypeProvider>();
  const organisationIn = async (request: FastifyRequest) =>
    found(await readOrganisation(pool, idIn(request)), 'organisation');

  /** A report comes a page at a time as JSON, or whole as a file. */
  function addReport<Query extends z.ZodObject>(
    path: string,
    summary: string,
    query: Query,
    load: (from: Pool, chosen: z.output<Query>, paging: ReportPaging, request: FastifyRequest) => Promise<Report>,
  ): void {
    const querystring = z.strictObject({ ...query.shape, ...reportQuery.shape });
    const isOfOne = path.includes(':id');
    const parameters = isOfOne ? { params: idParams, querystring } : { querystring };
    app.get(path, described(summary, reportSchema.extend({ relinking }), parameters), async (request, reply) => {
      const { limit, offset, format, lang, ...chosen } = request.query as z.output<typeof reportQuery>;
      const read = (from: Pool) => load(from, chosen as z.output<Query>, format ? {} : { limit, offset }, request);
      const report = await (isOfOne && !format
        ? read(pool)
        : readAcrossNotices(connection, format ? 'all' : 'page', read));
      if (!format) return { ...report, relinking: await hasOldNotices(pool) };
      return reply
        .type(CONTENT_TYPES[format])
        .header(
          'content-disposition',
          `attachment; filename="bidmine-${path.split('/').at(-1)}-${dayOf(new Date())}.${format}"`,
        )
        .send(exportReport(report, format, lang));
    });
  }

  api.get(
    '/organisations',
    described(
      'Organisations, by part of a name or by credit code',
      z.object({ organisations: z.array(organisationSchema) }),
      {
        querystring: z.strictObject({ q: typedText.max(500) }),
      },
    ),
    async ({ query }) => ({ organisations: await searchOrganisations(pool, query.q) }),
  );

  const wholeSchema = organisationSchema.extend({ role: z.enum(PARTY_ROLES), ...profileSchema.shape, relinking });
  api.get(
    '/organisations/:id',
    described('An organisation, with what it has done in one role', wholeSchema, {
      params: idParams,
      querystring: roleQuery,
    }),
    async (request) => {
      const organisation = await organisationIn(request);
      const role = roleOf(organisation, request.query.role);
      return {
        ...organisation,
        role,
        ...(await profileOf(pool, organisation.id, role)),
        relinking: await hasOldNotices(pool),
      };
    },
  );

  addReport(
    '/organisations/:id/awards',
    "The awards that an organisation's figures are the sums of",
    awardChoiceSchema.extend(roleQuery.shape),
    async (from, { role, ...choice }, paging, request) => {
      const organisation = await organisationIn(request);
      return awardsOfOrganisation(from, organisation.id, roleOf(organisation, role), choice, paging);
    },
  );
  addReport(
    '/organisations/:id/candidacies',
    'The projects in which an organisation was a candidate',
    z.object({ won: z.stringbool().optional().describe('Only those that it won') }),
    async (from, choice, paging, request) => candidaciesOf(from, (await organisationIn(request)).id, choice, paging),
  );
  addReport(
    '/totals',
    'Totals for a search',
    filterSchema.extend({ by }),
    (from, { by: dimension, ...filter }, paging) => totalsOfSearch(from, parseFilter(filter), dimension, paging),
  );
  addReport(
    '/totals/notices',
    'The notices behind one row of totals',
    filterSchema.extend({ by, key: typedText.optional().describe("The row's key, or unknown; without it, all rows") }),
    (from, { by: dimension, key, ...filter }, paging) =>
      noticesBehindTotal(from, parseFilter(filter), { by: dimension, key }, paging),
  );
  for (const name of OUTLOOK_NAMES) addReport(`/${name}`, OUTLOOK_SUMMARIES[name], outlookSchema, OUTLOOKS[name]);
}
