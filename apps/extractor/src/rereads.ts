import { InputError } from '@bidmine/core/errors';
import { judgeReread, valuesOf, type Content, type Objection } from '@bidmine/core/reread';
import { lacksNotice } from '@bidmine/core/structure';
import { toRows, type NoticeRows, type StoredPage } from '@bidmine/store/notices';
import type { DatedSnapshot, VersionHistory, Version } from '@bidmine/store/versions';
import { completeReading, readKept, readStoredPage, replyOf, type PageReading, type Task } from './read-notice.ts';

const columnsOf = ({ record, fields, body }: Content) => ({ record: { ...record, fields }, body });
const snapshotColumns = ({ id, fingerprint }: DatedSnapshot) => ({ snapshot_id: id, fingerprint });

const summaryOf = (content: Content) => {
  const { title, publishedAt, attachments } = content.record;
  return JSON.stringify([content.body, title, publishedAt, attachments.map(({ name }) => name), ...valuesOf(content)]);
};

function shows(version: Version, snapshot: DatedSnapshot, content: Content | undefined): boolean {
  if (version.fingerprint && version.fingerprint === snapshot.fingerprint) return true;
  const { record, body } = version;
  return Boolean(record && content && summaryOf({ record, fields: record.fields, body }) === summaryOf(content));
}

async function tryReading(task: Task, snapshot: DatedSnapshot) {
  try {
    return await readStoredPage(task, snapshot);
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

/** A record made from a heading, a login or an apology gives way to the notice itself, however unlike it is. */
function mendsHollow({ snapshot, linkTitle, encoding }: StoredPage, reread: DatedSnapshot): boolean {
  const lacks = (each: DatedSnapshot) =>
    lacksNotice({ ...replyOf(each), encoding: encoding ?? undefined }, linkTitle ?? '');
  return snapshot !== undefined && lacks(snapshot) && !lacks(reread);
}

/** The version in use, made again from its snapshot or, without one, from what was kept of it. */
async function readCurrent(task: Task, history: VersionHistory) {
  const { source, words } = task;
  const { snapshot } = source;
  const known = history.versions.find(({ version }) => version === history.version);
  const fresh = snapshot && (await tryReading(task, snapshot));
  if (fresh instanceof InputError && history.rereads.length === 0) throw fresh;
  const kept = known?.record ? { ...history.stored, ...contentOf(known.record, known.body) } : history.stored;
  const reading = !fresh || fresh instanceof InputError ? readKept(source, kept, words) : fresh;
  const version: Version = {
    version: history.version,
    status: 'accepted',
    mark: null,
    reason: null,
    snapshot_id: source.snapshotId,
    fingerprint: snapshot?.fingerprint ?? null,
    fetched_at: snapshot?.fetchedAt ?? history.stored.firstSeenAt,
    ...known,
    ...columnsOf(reading),
  };
  return { reading, version };
}

const contentOf = ({ fields, ...record }: NonNullable<Version['record']>, body: string) => ({ record, fields, body });

/** Makes a stored notice's rows again. Each new snapshot becomes the record only if it is no worse. */
export async function rereadNotice(task: Task, history: VersionHistory): Promise<NoticeRows> {
  const { source, words } = task;
  let current: { reading: PageReading; version: Version } = await readCurrent(task, history);
  const versions = [...history.versions.filter(({ version }) => version !== history.version), current.version];
  let isEdited = false;

  for (const snapshot of history.rereads) {
    const outcome = await tryReading(task, snapshot);
    const reading = outcome instanceof InputError ? undefined : outcome;
    if (reading && shows(current.version, snapshot, reading)) {
      const columns = { ...snapshotColumns(snapshot), ...columnsOf(reading) };
      current = { reading, version: Object.assign(current.version, columns) };
      continue;
    }
    const objection: Objection | null =
      outcome instanceof InputError
        ? { mark: 'failing', reason: `the page cannot be read: ${outcome.message}` }
        : current.version.snapshot_id === source.snapshotId && mendsHollow(source, snapshot)
          ? null
          : judgeReread(current.reading, outcome);
    const refused = versions.find(
      (version) =>
        (version.status === 'set_aside' || (version.status === 'held' && objection)) &&
        shows(version, snapshot, reading),
    );
    if (refused) {
      Object.assign(refused, snapshotColumns(snapshot));
      continue;
    }
    const version: Version = {
      version: versions.length + 1,
      status: objection ? 'held' : 'accepted',
      mark: objection?.mark ?? null,
      reason: objection?.reason ?? null,
      fetched_at: snapshot.fetchedAt,
      ...snapshotColumns(snapshot),
      ...(reading ? columnsOf(reading) : { record: null, body: '' }),
    };
    versions.push(version);
    if (reading && !objection) [current, isEdited] = [{ reading, version }, true];
  }

  const wasReread = history.rereads.length > 0;
  return toRows(source, completeReading(source, current.reading, words), {
    version: current.version.version,
    snapshotId: current.version.snapshot_id,
    versions: versions.length > 1 ? versions : [],
    wasReread,
    mayBeNews: !history.isMending && (isEdited || !wasReread),
  });
}
