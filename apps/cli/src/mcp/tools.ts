import { InputError } from '@bidmine/core/errors';
import { filterSchema, parseFilter } from '@bidmine/core/search';
import { readProject, readSummaries, readTimeline, storedNotice, type NoticeSummary } from '@bidmine/store/browse';
import { readAttachmentText } from '@bidmine/store/files';
import { coverageOfSite } from '@bidmine/store/ledger';
import {
  latestNoticesOf,
  organisationsNamed,
  profileOf,
  readOrganisation,
  searchOrganisations,
} from '@bidmine/store/organisations';
import { stepsOfProject } from '@bidmine/store/projects';
import { searchNotices } from '@bidmine/store/search';
import { findSite, siteOverviews, type SiteOverview } from '@bidmine/store/sites';
import type { Pool } from 'pg';
import { z } from 'zod';

interface Tool {
  description: string;
  inputSchema: z.ZodObject;
  answer: (pool: Pool, input: unknown) => Promise<unknown>;
}

function tool<Shape extends z.ZodRawShape>(
  description: string,
  shape: Shape,
  answer: (pool: Pool, input: z.output<z.ZodObject<Shape>>) => Promise<unknown>,
): Tool {
  const inputSchema = z.strictObject(shape);
  return { description, inputSchema, answer: (pool, input) => answer(pool, inputSchema.parse(input)) };
}

/** An assistant's context is small, so long things come a part at a time. */
const MOST = { notices: 50, characters: 8000, latest: 10 };

const id = z.int().positive();
const words = z
  .string()
  .trim()
  .min(1)
  .max(300)
  .regex(/^\P{Cc}*$/u);

function existing<Thing>(thing: Thing | undefined, what: string): Thing {
  if (thing === undefined) throw new InputError(`there is no ${what}`);
  return thing;
}

const briefly = ({ buyer, agency, ...notice }: NoticeSummary) => ({
  ...notice,
  buyer: buyer?.name ?? null,
  agency: agency?.name ?? null,
});

function partOf(text: string, offset: number) {
  const end = offset + MOST.characters;
  return { text: text.slice(offset, end).replace(/\p{Surrogate}/gu, ''), nextOffset: end < text.length ? end : null };
}

const FILTER_TYPES: Record<string, z.ZodType> = { open: z.boolean(), group: z.array(z.string()) };
const typedValue = z.union([z.string(), z.number(), z.array(z.string())]);
const filters = Object.fromEntries(
  Object.entries(filterSchema.shape).map(([name, { description = '' }]) => [
    name,
    (FILTER_TYPES[name] ?? typedValue).optional().describe(description),
  ]),
);

const search = tool(
  'Find notices. Words match what is bought; `further` counts the matches in the full text, which in=further gives. While `next` is not null, there may be more.',
  {
    ...filters,
    limit: id.max(MOST.notices).default(10),
    after: z.string().optional().describe('The `next` of the page before'),
  },
  async (pool, { limit, after, ...filter }) => {
    const results = await searchNotices(pool, parseFilter(filter), { limit, after });
    return { ...results, notices: results.notices.map(briefly) };
  },
);

const notice = tool(
  'One notice: its fields, the `evidence` that each was read from, and the start of its text. With `offset` or `file`, only more text.',
  {
    id,
    offset: z.int().min(0).default(0).describe('The `nextOffset` of the part before'),
    file: z.int().min(0).max(1e6).optional().describe('Read the text of this one of its `files`, counting from 0'),
  },
  async (pool, { id: noticeId, offset, file }) => {
    if (file !== undefined) {
      const { documents, ...state } = existing(
        await readAttachmentText(pool, noticeId, file),
        `file ${file} in notice ${noticeId}`,
      );
      const texts = documents.flatMap(({ member, text }) => (member ? [`[${member}]`, text] : text));
      return { ...state, ...partOf(texts.join('\n'), offset) };
    }
    const { body, ...record } = existing(await storedNotice(pool, noticeId), `notice ${noticeId}`);
    return { ...(offset === 0 && record), ...partOf(body, offset) };
  },
);

const project = tool(
  "One procurement as it now stands, with its notices from the oldest, and what each changed. Its id is a notice's `projectId`.",
  { id },
  async (pool, input) => {
    const found = existing(await readProject(pool, input.id), `project ${input.id}`);
    return {
      ...found,
      notices: (await readTimeline(pool, found.id)).map(briefly),
      steps: await stepsOfProject(pool, found.id),
    };
  },
);

async function organisationsFor(pool: Pool, input: { id?: number | undefined; name?: string | undefined }) {
  if (input.id) return [existing(await readOrganisation(pool, input.id), `organisation ${input.id}`)];
  if (!input.name) throw new InputError('give a name or an id');
  const named = await organisationsNamed(pool, input.name);
  return named.length > 0 ? named : searchOrganisations(pool, input.name);
}

const organisation = tool(
  'A buyer, agency or supplier: its awards by year, usual counterparts, contacts and latest notices. A name that fits several gives `matches` to choose an id from.',
  { name: words.optional().describe('A name, a part of one, or a credit code'), id: id.optional() },
  async (pool, input) => {
    const matches = await organisationsFor(pool, input);
    const [only] = matches;
    if (!only || matches.length > 1) return { matches: matches.map(({ names: _names, ...match }) => match) };
    const inRoles = only.roles.map(async (role) => ({
      role,
      ...(await profileOf(pool, only.id, role)),
      latest: (await readSummaries(pool, await latestNoticesOf(pool, only.id, role, MOST.latest))).map(briefly),
    }));
    return { ...only, roles: await Promise.all(inRoles) };
  },
);

/** What tells how far a site can be relied on. */
function standingOf(site: SiteOverview) {
  const { host, name, paused, health, healthReason, notices, missingRows, lastNewNoticeAt } = site;
  return { host, name, paused, health, healthReason, notices, missingRows, lastNewNoticeAt };
}

const coverage = tool(
  'Which sites are crawled, their health, and how many of their rows are missing. With `site`, its ledger, list by list.',
  { site: words.optional().describe("A site's host") },
  async (pool, input) => {
    if (!input.site) return { sites: (await siteOverviews(pool)).map(standingOf) };
    const { id: siteId } = await findSite(pool, input.site);
    return { ...(await siteOverviews(pool, [siteId])).map(standingOf)[0], lists: await coverageOfSite(pool, siteId) };
  },
);

export const TOOLS = { search, notice, project, organisation, coverage };
