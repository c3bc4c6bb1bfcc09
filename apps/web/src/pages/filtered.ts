import { FilterError, filterSchema, parseFilter, type Filter } from '@bidmine/core/search';
import { listSites } from '@bidmine/store/sites';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { Pool } from 'pg';
import type { VNode } from 'preact';
import { addressOf } from '../language/choose.ts';
import type { FilterFormProps } from '../views/filter-form.tsx';
import { GROUP_INPUTS } from '../views/group-rows.tsx';
import { sendPage } from '../views/layout.tsx';

/** What a form sent, with each row of words as one `group`, and without the empty fields. */
function tidied(query: URLSearchParams): URLSearchParams {
  const [fields = [], modes = [], words = []] = GROUP_INPUTS.map((name) => query.getAll(name));
  const groups = words.flatMap((typed, at) => (typed.trim() ? [['group', `${fields[at]}:${modes[at]}:${typed}`]] : []));
  return new URLSearchParams([
    ...[...query].filter(([name, value]) => value !== '' && !GROUP_INPUTS.includes(name)),
    ...groups,
  ]);
}

/** The filter in a query string or a form. Other parameters are passed over, since chat programs add their own to a link. */
export function filterIn(query: URLSearchParams): Filter {
  const given = tidied(query);
  const names = [...given.keys()].filter((name) => Object.hasOwn(filterSchema.shape, name));
  return parseFilter(Object.fromEntries(names.map((name) => [name, given.getAll(name)])));
}

interface FilteredPage<Data> {
  path: string;
  load: (filter: Filter, after: string | undefined, request: FastifyRequest) => Promise<Data>;
  /** There is no data when the filter is bad. */
  render: (form: FilterFormProps, data?: Data) => VNode;
}

/** A page whose filters are in its address. A bad filter shows the form again, with the fault named. */
export function addFilteredPage<Data>(app: FastifyInstance, pool: Pool, { path, load, render }: FilteredPage<Data>) {
  app.get(path, async (request, reply) => {
    const typed = addressOf(request).searchParams;
    // A form sends its empty fields too, which would clutter the address that people keep and share.
    const filled = tidied(typed);
    if (filled.size < typed.size) return reply.redirect(filled.size > 0 ? `${path}?${filled}` : path);

    const form = { path, typed, sites: await listSites(pool) };
    try {
      const filter = filterIn(typed);
      return sendPage(reply, render({ ...form, filter }, await load(filter, typed.get('after') ?? undefined, request)));
    } catch (error) {
      if (!(error instanceof FilterError)) throw error;
      return sendPage(reply.code(400), render({ ...form, filter: {}, error }));
    }
  });
}
