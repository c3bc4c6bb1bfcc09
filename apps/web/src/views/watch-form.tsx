import { CHANNELS, type Channel, type WatchKind } from '@bidmine/store/watch';
import { LONGEST_NAME, PREVIEW_DAYS, type Watch, type WatchPreview } from '@bidmine/store/watches';
import { mayUse } from '../access/rules.ts';
import { FilterChips, FilterFault, FilterFields, type FilterFormProps } from './filter-form.tsx';
import { Layout, useTexts, useViewer } from './layout.tsx';
import { NoticeLines } from './notice-list.tsx';
import { Card, Labelled, LinkButton, PostButton, Reason, RefusalMessage } from './parts.tsx';

/** As typed. */
export interface Delivery {
  name: string;
  channel: Channel;
  address: string;
  secret: string;
  digestHour: string;
}

export interface WatchFormProps {
  kind: WatchKind;
  /** The watch that is being changed, and its feed's address. */
  stored?: Watch & { feedUrl: string };
  delivery: Delivery;
  /** What it is called if no name is typed. */
  defaultName: string;
  search?: FilterFormProps;
  preview?: WatchPreview;
  mailFault: string | undefined;
  reason?: string;
}

const HOURS = Array.from({ length: 24 }, (_, hour) => hour);

function SearchFields({ search }: { search: FilterFormProps }) {
  const { filter, watches, search: words } = useTexts();
  const { q: _words, ...besidesWords } = search.filter;
  return (
    <>
      <div class="box">
        <Labelled label={filter.q}>
          <input name="q" value={search.typed.getAll('q').join(' ')} />
        </Labelled>
        <button>{watches.preview}</button>
      </div>
      <FilterFault error={search.error} />
      <FilterChips filter={besidesWords} />
      <details class="filters" open={search.error !== undefined}>
        <summary>{words.filters}</summary>
        <FilterFields {...search} />
      </details>
    </>
  );
}

function DeliveryFields({ delivery, defaultName, stored, mailFault }: WatchFormProps) {
  const { watches } = useTexts();
  const isAdmin = mayUse(useViewer(), 'admin');
  const channels = CHANNELS.filter((channel) => channel !== 'webhook' || isAdmin || stored?.channel === channel);
  const kept =
    stored && stored.channel !== 'email' && stored.destination ? watches.kept(stored.destination) : undefined;
  return (
    <>
      <Labelled label={watches.name}>
        <input name="name" value={delivery.name} placeholder={defaultName} maxlength={LONGEST_NAME} />
      </Labelled>
      <fieldset class="choices">
        <legend>{watches.channel}</legend>
        {channels.map((channel) => (
          <label>
            <input type="radio" name="channel" value={channel} checked={channel === delivery.channel} />
            {watches.channels[channel]}
          </label>
        ))}
      </fieldset>
      {mailFault && (
        <p class="message bad when-mailed">
          {watches.mailWaits} <Reason text={mailFault} />
        </p>
      )}
      <div class="stack when-sent">
        <Labelled label={watches.address}>
          <input name="address" value={delivery.address} placeholder={kept} autocomplete="off" />
        </Labelled>
        <div class="when-signed">
          <Labelled label={watches.secret}>
            <input name="secret" value={delivery.secret} autocomplete="off" />
          </Labelled>
        </div>
        <Labelled label={watches.when}>
          <select name="digestHour" value={delivery.digestHour}>
            <option value="">{watches.atOnce}</option>
            {HOURS.map((hour) => (
              <option value={String(hour)}>{watches.daily(hour)}</option>
            ))}
          </select>
        </Labelled>
      </div>
    </>
  );
}

function FeedCard({ id, feedUrl }: NonNullable<WatchFormProps['stored']>) {
  const { watches } = useTexts();
  return (
    <Card title={watches.feed}>
      <div class="stack">
        <code class="secret">{feedUrl}</code>
        <small>{watches.feedHelp}</small>
        <PostButton action={`/watches/${id}/renew`}>{watches.renew}</PostButton>
      </div>
    </Card>
  );
}

/** Every button but the one that saves shows the form again, with a new preview. */
export function WatchFormPage(props: WatchFormProps) {
  const { kind, stored, search, preview, reason } = props;
  const { watches, common } = useTexts();
  const title = stored ? watches.editTitle : watches.create[kind];
  return (
    <Layout title={title} section="watches">
      <div class={search ? 'with-preview' : 'narrow'}>
        <div class="stack">
          <form method="post" class="card stack watch-form">
            <h1>{title}</h1>
            <p class="muted">{watches.help[kind]}</p>
            <RefusalMessage reason={reason} />
            {search && <SearchFields search={search} />}
            <DeliveryFields {...props} />
            <div class="actions">
              <button name="save" value="yes" class="primary">
                {stored ? common.save : watches.save}
              </button>
              <LinkButton href="/watches">{common.cancel}</LinkButton>
            </div>
          </form>
          {stored && <FeedCard {...stored} />}
        </div>
        {preview && (
          <section id="preview" class="stack">
            <h2>{watches.previewed(PREVIEW_DAYS, preview.count, preview.isCut)}</h2>
            {preview.count > 0 && <NoticeLines notices={preview.latest} filter={search?.filter} />}
          </section>
        )}
      </div>
    </Layout>
  );
}
