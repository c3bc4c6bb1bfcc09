import { InputError } from '@bidmine/core/errors';
import { applyChange } from '@bidmine/extractor';
import type { Deployment } from '@bidmine/queue';
import {
  outdateProposals,
  spreadWrapper,
  correctionTarget,
  unspreadWrapper,
  wrapperStandings,
  type Change,
  type WrapperStanding,
} from '@bidmine/store/corrections';
import { printLine } from './output.ts';

export interface SpreadOptions {
  unspread?: boolean;
  yes?: boolean;
  overrule?: boolean;
}

export async function rebuild(deployment: Deployment, change: Change): Promise<void> {
  const { failed, firstFailure } = await applyChange(deployment, change);
  if (failed > 0)
    throw new InputError(`${failed} of the records could not be rebuilt, the first because ${firstFailure}`);
}

export function describeStanding({ field, pattern, examples, obstacle, proposal, isSpread }: WrapperStanding): string {
  const inUse = isSpread ? ' A wrapper is in use; --unspread takes it back.' : '';
  if (!proposal) return `${field}: nothing to spread: ${obstacle ?? 'its corrections have just changed'}.${inUse}`;
  const { changed, tried, contradicted } = proposal;
  return (
    `${field}: a wrapper learnt from ${examples} corrections would change ${changed} of the latest ${tried} other notices ` +
    `at ${pattern}, and contradicts a confident value in ${contradicted}.${inUse}`
  );
}

async function printProposal(standing: WrapperStanding): Promise<void> {
  await printLine(describeStanding(standing));
  for (const { url, before, after, contradicts } of standing.proposal?.changes ?? [])
    await printLine(`  ${url}  ${before || '(none)'}${contradicts ? ' (confident)' : ''} -> ${after || '(none)'}`);
}

/** Shows what the corrections would change in the rest of a notice's template, spreads them, or takes that back. */
export async function spread(deployment: Deployment, id: number, names: string[], options: SpreadOptions) {
  const { pool } = deployment;
  const change = await correctionTarget(pool, id, names);
  const load = () => wrapperStandings(pool, id, change.fields);
  const known = (await load()).filter(({ isSpread }) => isSpread || !options.unspread);
  if (known.length === 0)
    throw new InputError(
      `no such correction has been ${options.unspread ? 'spread' : 'made'} on this notice's template`,
    );
  if (options.unspread) {
    for (const standing of known) await unspreadWrapper(pool, standing);
    await rebuild(deployment, change);
    return printLine(`Took back the wrapper for ${known.map(({ field }) => field).join(', ')}.`);
  }
  await outdateProposals(pool, known);
  await rebuild(deployment, change);
  const standings = await load();
  for (const standing of standings) await printProposal(standing);
  if (standings.some(({ proposal }) => proposal?.contradicted) && !options.overrule)
    await printLine('A contradiction stops it. If the values marked "confident" are all wrong, add --overrule.');
  if (!options.yes) return printLine('Nothing was changed. Add --yes to spread it.');
  try {
    for (const standing of standings) {
      await spreadWrapper(pool, standing, options.overrule);
      await printLine(`Spread ${standing.field}. --unspread takes it back.`);
    }
  } finally {
    await rebuild(deployment, change);
  }
}
