import { dayOf } from '@bidmine/core/display';
import { filterErrorOf, filterSchema, parseFilter } from '@bidmine/core/search';
import { listProjects, readProject, readTimeline, storedNotice, storedNoticeSchema } from '@bidmine/store/browse';
import { exportNotices } from '@bidmine/export';
import { CONTENT_TYPES, EXPORT_FORMATS } from '@bidmine/export/formats';
import { attachmentTextSchema, readAttachmentText } from '@bidmine/store/files';
import { resultsSchema, searchNotices } from '@bidmine/store/search';
import { coverageOfSite } from '@bidmine/store/ledger';
import { stepsOfProject } from '@bidmine/store/projects';
import { listSites, siteOverviews } from '@bidmine/store/sites';
import type { Deployment } from '@bidmine/queue';
import { listVersions, versionSchema } from '@bidmine/store/versions';
import swagger from '@fastify/swagger';
import type { FastifyInstance } from 'fastify';
import { jsonSchemaTransform, serializerCompiler, type ZodTypeProvider } from 'fastify-type-provider-zod';
import { z } from 'zod';
import { filePosition, found } from '../requests.ts';
import { addAnalysisRoutes } from './analysis.ts';
import { described } from './described.ts';
import * as schemas from './schemas.ts';

const versionsSchema = z.object({ versions: z.array(versionSchema) });

function addRoutes(app: FastifyInstance, deployment: Deployment): void {
  const { pool } = deployment;
  const api = app.withTypeProvider<ZodTypeProvider>();
  const params = schemas.idParams;

  const noticesQuery = filterSchema.extend({
    limit: schemas.limitSchema,
    after: z.string().optional().describe(schemas.AFTER),
  });
  api.get(
    '/notices',
    described('Search notices', resultsSchema, { querystring: noticesQuery }),
    ({ query: { limit, after, ...filter } }) => searchNotices(pool, parseFilter(filter), { limit, after }),
  );

  const noticeWith = async (id: number) => found(await storedNotice(pool, id), 'notice');
  api.get(
    '/notices/:id',
    described('A notice, with its evidence and text', storedNoticeSchema, { params }),
    (request) => noticeWith(request.params.id),
  );

  api.get(
    '/notices/:id/versions',
    described("What a notice's page has said, oldest first; empty if it has never changed", versionsSchema, { params }),
    async (request) => ({ versions: await listVersions(pool, (await noticeWith(request.params.id)).id) }),
  );

  api.get(
    '/notices/:id/files/:position',
    described("The text of one of a notice's attachments, counting from 0", attachmentTextSchema, {
      params: params.extend({ position: filePosition }),
    }),
    async ({ params: { id, position } }) => found(await readAttachmentText(pool, id, position), 'attachment'),
  );

  api.get(
    '/projects',
    described('Projects', schemas.projectsSchema, { querystring: schemas.projectsQuery }),
    (request) => listProjects(pool, request.query),
  );

  api.get(
    '/projects/:id',
    described('A project, with its notices; for an id that was merged away, its successor', schemas.timelineSchema, {
      params,
    }),
    async ({ params: { id } }) => {
      const project = found(await readProject(pool, id), 'project');
      return {
        ...project,
        notices: await readTimeline(pool, project.id),
        steps: await stepsOfProject(pool, project.id),
      };
    },
  );

  api.get(
    '/sites',
    described('Sites and their health', z.object({ sites: z.array(schemas.siteSchema) }), {}),
    async () => ({ sites: (await siteOverviews(pool)).map(schemas.inChinaTime) }),
  );

  api.get(
    '/sites/:id/coverage',
    described("A site's ledger, list by list", schemas.listsSchema, { params }),
    async (request) => {
      const site = (await listSites(pool)).find(({ id }) => id === request.params.id);
      return { lists: (await coverageOfSite(pool, found(site, 'site').id)).map(schemas.inChinaTime) };
    },
  );

  const names = z.union([z.string(), z.array(z.string())]).optional();
  const exportQuery = filterSchema.extend({
    lang: z.enum(['zh', 'en']).default('zh').describe('The language of the headings'),
    columns: names.describe('The columns of the notices, in order, by name or heading; by default, all'),
    sheets: names.describe('Of notices, lots, awards, candidates, items and attachments; CSV takes one'),
  });
  const exportParams = z.object({ format: z.enum(EXPORT_FORMATS) });
  api.get(
    '/export/:format',
    { schema: { summary: 'Download every match as a file', params: exportParams, querystring: exportQuery } },
    ({ params: { format }, query: { lang, columns, sheets, ...filter } }, reply) =>
      reply
        .type(CONTENT_TYPES[format])
        .header('content-disposition', `attachment; filename="bidmine-${dayOf(new Date())}.${format}"`)
        .send(exportNotices(deployment, parseFilter(filter), format, { language: lang, columns, sheets })),
  );
}

/** The JSON API. Its schemas check requests, shape replies and make the OpenAPI document. */
export async function addApi(app: FastifyInstance, deployment: Deployment): Promise<void> {
  app.setValidatorCompiler<z.ZodType>(({ schema }) => (input) => {
    const result = schema.safeParse(input);
    return result.success ? { value: result.data } : { error: filterErrorOf(result.error) };
  });
  app.setSerializerCompiler(serializerCompiler);
  await app.register(swagger, {
    transform: jsonSchemaTransform,
    openapi: {
      openapi: '3.1.0',
      info: { title: 'bidmine', version: '1' },
      components: {
        securitySchemes: { password: { type: 'http', scheme: 'basic' }, token: { type: 'http', scheme: 'bearer' } },
      },
      security: [{}, { password: [] }, { token: [] }],
    },
  });
  addRoutes(app, deployment);
  addAnalysisRoutes(app, deployment);
  app.get('/openapi.json', { schema: { hide: true } }, () => app.swagger());
}
