import { InputError } from '@bidmine/core/errors';
import { spellValueAt, type FieldWrapper } from '@bidmine/core/wrapper';
import type { ProposedChange } from '@bidmine/store/corrections';
import { readStoredPage, type Task } from '../read-notice.ts';

export type TrialTask = Task & { wrapper: FieldWrapper };

/** What a wrapper would change in one notice, if anything. Runs in an extraction thread. */
export async function tryWrapper({ source, words, wrapper }: TrialTask): Promise<ProposedChange | null> {
  const { field } = wrapper;
  if (!source.snapshot) return null;
  const others = source.nodeWrappers.filter((one) => one.field !== field);
  const nodeWrappers = [...others, { ...wrapper, overrules: true, predatesPage: false }];
  try {
    const now = await readStoredPage({ source, words }, source.snapshot);
    const then = await readStoredPage({ source: { ...source, nodeWrappers }, words }, source.snapshot);
    const [before, after] = [spellValueAt(now, field), spellValueAt(then, field)];
    const overruled = then.record.evidence[field]?.overruled;
    if (before === after && overruled === undefined) return null;
    return { url: source.pageUrl, before: overruled ?? before, after, contradicts: overruled !== undefined };
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
}
