import { InputError } from '@bidmine/core/errors';
import { FilterError, filterQuery, type Filter } from '@bidmine/core/search';
import { shorten } from '@bidmine/core/text';
import { readSummaries } from '@bidmine/store/browse';
import { listSites } from '@bidmine/store/sites';
import { CHANNELS, isRobotsOwnAddress, SIGNED_CHANNELS, WATCH_KINDS, type WatchKind } from '@bidmine/store/watch';
import { addWatch, changeWatch, LONGEST_NAME, previewWatch } from '@bidmine/store/watches';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import type { Pool } from 'pg';
import { z } from 'zod';
import { mayUse, openTo, viewerOf } from '../access/rules.ts';
import { addressOf, textsFor } from '../language/choose.ts';
import type { Notifier } from '../notifier.ts';
import { found, publicUrlOf, read, refusalIn, typedText } from '../requests.ts';
import { describeFilter, filterNames } from '../views/describe-filter.ts';
import { doneQuery, sendPage } from '../views/layout.tsx';
import { WatchFormPage, type Delivery, type WatchFormProps } from '../views/watch-form.tsx';
import { filterIn } from './filtered.ts';
import { ownWatchIn } from './watches.tsx';

const subjectSchema = z.object({
  kind: z.enum(WATCH_KINDS).default('search'),
  notice: z.coerce.number().int().default(0),
});

const formSchema = z.object({
  name: typedText.default(''),
  channel: z.enum(CHANNELS).default('feed'),
  address: typedText.default(''),
  secret: typedText.default(''),
  digestHour: typedText.default(''),
  save: typedText.optional(),
});

/** A form that is being filled in. */
interface Draft extends Pick<WatchFormProps, 'kind' | 'stored' | 'delivery'> {
  noticeId?: number | null;
  typed: URLSearchParams;
}

const fieldsIn = ({ body }: FastifyRequest) =>
  new URLSearchParams(
    Object.entries(read(z.record(z.string(), z.union([z.string(), z.array(z.string())])), body)).flatMap(
      ([name, values]) => [values].flat().map((value) => [name, value]),
    ),
  );

/** Fields that the form hid for the chosen channel may still hold what was typed for another. */
function deliveryIn(request: FastifyRequest, { channel, address, secret, digestHour }: Delivery) {
  if (channel === 'feed') return { channel, digestHour: null };
  // The service would call any address, so a member could reach into its network.
  if (channel !== 'email' && address && !isRobotsOwnAddress(channel, address) && !mayUse(request.viewer, 'admin')) {
    throw new InputError('a member may only give the address that the chat program shows for its robot; ask an admin');
  }
  return {
    channel,
    address: address || undefined,
    secret: (SIGNED_CHANNELS.includes(channel) && secret) || undefined,
    digestHour: digestHour === '' ? null : Number(digestHour),
  };
}

export function addWatchForms(app: FastifyInstance, pool: Pool, notifier: Notifier): void {
  async function defaultNameOf(request: FastifyRequest, kind: WatchKind, noticeId: Draft['noticeId'], filter: Filter) {
    const texts = textsFor(request);
    if (kind === 'project') {
      const { projectName, title } = found((await readSummaries(pool, [noticeId ?? 0]))[0], 'notice');
      return shorten(projectName ?? title ?? '', LONGEST_NAME);
    }
    if (kind !== 'search') return texts.watches.kinds[kind];
    const parts = filterNames(filter).map((name) => (name === 'q' ? filter.q : describeFilter(name, filter, texts)));
    return shorten(parts.join(' · '), LONGEST_NAME) || texts.watches.everything;
  }

  async function searchOf(draft: Draft): Promise<Pick<WatchFormProps, 'search' | 'preview'>> {
    const form = { path: '', typed: draft.typed, sites: await listSites(pool) };
    try {
      const filter = filterIn(draft.typed);
      return { search: { ...form, filter }, preview: await previewWatch(pool, filter) };
    } catch (error) {
      if (!(error instanceof FilterError)) throw error;
      return { search: { ...form, filter: {}, error } };
    }
  }

  async function show(reply: FastifyReply, draft: Draft, reason?: string) {
    const { search, preview } = draft.kind === 'search' ? await searchOf(draft) : {};
    const defaultName = await defaultNameOf(reply.request, draft.kind, draft.noticeId, search?.filter ?? {});
    const shown = { search, preview, defaultName, reason: search?.error ? undefined : reason };
    if (reason || search?.error) reply.code(400);
    return sendPage(reply, <WatchFormPage {...draft} {...shown} mailFault={notifier.mailFault()} />);
  }

  async function save(request: FastifyRequest, draft: Draft): Promise<void> {
    const { kind, noticeId, stored, delivery } = draft;
    const filter = kind === 'search' ? filterIn(draft.typed) : undefined;
    // It refuses a site that there is not, which a watch would only never match.
    if (filter?.site) await previewWatch(pool, filter);
    const name = delivery.name || (await defaultNameOf(request, kind, noticeId, filter ?? {}));
    const settings = { name, filter, ...deliveryIn(request, delivery) };
    if (stored) return changeWatch(pool, stored.id, settings);
    const { language } = textsFor(request);
    await addWatch(pool, { ...settings, kind, noticeId, language, personId: viewerOf(request).id });
  }

  function addForm(
    path: string,
    done: 'watching' | 'saved',
    begin: (request: FastifyRequest) => Draft | Promise<Draft>,
  ) {
    app.get(path, async (request, reply) => show(reply, await begin(request)));
    app.post(path, openTo('member'), async (request, reply) => {
      const delivery = read(formSchema, request.body);
      const draft = { ...(await begin(request)), delivery, typed: fieldsIn(request) };
      if (!delivery.save && draft.kind === 'search') return show(reply, draft);
      try {
        await save(request, draft);
        return reply.redirect(`/watches${doneQuery(done)}`, 303);
      } catch (error) {
        return show(reply, draft, refusalIn(error));
      }
    });
  }

  addForm('/watches/new', 'watching', (request) => {
    const { kind, notice } = read(subjectSchema, request.query);
    return { kind, noticeId: notice, typed: addressOf(request).searchParams, delivery: formSchema.parse({}) };
  });

  addForm('/watches/:id', 'saved', async (request) => {
    const watch = await ownWatchIn(request, pool);
    const { kind, noticeId, filter, name, channel, destination, digestHour, feedToken } = watch;
    return {
      kind,
      noticeId,
      stored: { ...watch, feedUrl: `${publicUrlOf(request)}/feeds/${feedToken}.xml` },
      typed: filterQuery(filter ?? {}),
      delivery: {
        name,
        channel,
        address: channel === 'email' ? destination : '',
        secret: '',
        digestHour: String(digestHour ?? ''),
      },
    };
  });
}
