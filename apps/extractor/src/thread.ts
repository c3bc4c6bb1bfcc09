import { InputError } from '@bidmine/core/errors';
import { toRows, type NoticeRows } from '@bidmine/store/notices';
import { completeReading, readStoredPage, type Task } from './read-notice.ts';
import { rereadNotice } from './rereads.ts';

export { learnWrapperOfField } from './corrections/learn.ts';
export { tryWrapper } from './corrections/trial.ts';

/** An error loses its class on leaving a thread, so a refusal is sent as a value. */
export type ThreadOutcome = { rows: NoticeRows } | { refusal: string };

export async function extractInThread(task: Task): Promise<ThreadOutcome> {
  const { source, words } = task;
  try {
    if (source.history) return { rows: await rereadNotice(task, source.history) };
    const page = await readStoredPage(task, source.snapshot!);
    return { rows: toRows(source, completeReading(source, page, words)) };
  } catch (error) {
    if (error instanceof InputError) return { refusal: error.message };
    throw error;
  }
}

export async function extractSeveral(tasks: Task[]): Promise<ThreadOutcome[]> {
  const outcomes = [];
  for (const task of tasks) outcomes.push(await extractInThread(task));
  return outcomes;
}
