import { createHash } from 'node:crypto';
import { forgetOutline, isNotice, packedTreeOf } from '@bidmine/core/structure';
import { finishPage, voteOnNode } from '@bidmine/store/frontier';
import { markByLatestSnapshot } from '@bidmine/store/versions';
import { saveUnlessRepeat } from '../recognition/repeats.ts';
import type { Visit } from '../visit/visit.ts';
import type { Body } from './frames.ts';

const digestOfBytes = (bytes: Buffer) => createHash('sha256').update(bytes).digest('base64url').slice(0, 22);

export const fingerprintOfBody = ({ response, analysis }: Body): string =>
  analysis.fingerprint ?? digestOfBytes(response.bytes);

/** Whether a page that has no record yet should get one. */
export function isNewNotice({ page }: Visit, { analysis, lack }: Body): boolean {
  const isWelcome = page.site.settings.subject === 'any' || page.isTakenIn;
  const context = { listSubject: page.subject, linkTitle: page.title ?? undefined };
  return analysis.label === 'detail' && (isWelcome || (!lack && isNotice(analysis, context)));
}

/** Keeps a page for extraction if it is a new notice, or whatever a stored notice's address now shows, to be judged. */
export async function keepIfNotice(visit: Visit, body: Body): Promise<void> {
  const { page, deployment } = visit;
  const { response, analysis, headline } = body;
  const isKept = page.fingerprint !== null || isNewNotice(visit, body);
  const fingerprint = fingerprintOfBody(body);
  const isToExtract = isKept && fingerprint !== page.fingerprint;
  if (isToExtract) deployment.trees.leave(page.id, () => packedTreeOf(response));
  forgetOutline(response);
  const subject = isKept ? 'tender' : 'other';
  await voteOnNode(deployment.pool, page, { label: analysis.label, subject, topic: analysis.topic });

  if (!isToExtract) {
    const label = page.fingerprint ? null : analysis.label;
    if (page.isMarked) await markByLatestSnapshot(deployment.pool, [page.id]);
    await finishPage(deployment.pool, page, { label, note: isKept || !label ? undefined : 'not a notice' });
  } else {
    await saveUnlessRepeat(visit, { ...response, fingerprint, headline });
  }
}
