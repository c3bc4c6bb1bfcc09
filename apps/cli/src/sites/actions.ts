import { createInterface } from 'node:readline/promises';
import { counted } from '@bidmine/core/display';
import { entriesOfRegions } from '@bidmine/core/catalogue';
import { InputError, messageOf, UsageError } from '@bidmine/core/errors';
import { parseSiteUrl } from '@bidmine/core/site-address';
import { inTransaction } from '@bidmine/store/database';
import { acceptShortfalls, LEFT_OUT_REASONS, MISSING_REASONS, takeInRows, unstoredRows } from '@bidmine/store/ledger';
import {
  addFromCatalogue,
  addSite,
  assessHealth,
  changeSettings,
  exportSite,
  findSite,
  importSite,
  nameSite,
  parseDefinition,
  removeSite,
  setPaused,
  siteOverviews,
  type Site,
  type SiteDefinition,
} from '@bidmine/store/sites';
import type pg from 'pg';
import { escapeControls, printInChinaTime, printLine } from '../output.ts';
import { shownName, readTextFile } from '../read-file.ts';
import { OWNER_ONLY, replaceTextFile } from '../replace-file.ts';
import { withDeployment } from '../with-deployment.ts';
import { NO_PROMISE } from './catalogue.ts';
import { unstoredLine } from './ledger.ts';
import { printSite, printSites } from './print.ts';
import { settingsFrom, type SettingOptions } from './setting-options.ts';

const withSite = (name: string, work: (pool: pg.Pool, site: Site) => Promise<void>) =>
  withDeployment(async ({ pool }) => work(pool, await findSite(pool, name)));

export async function add(typed: string[], options: SettingOptions & { region?: string[] }): Promise<void> {
  const urls = typed.map(parseSiteUrl);
  const entries = entriesOfRegions(options.region ?? []);
  if (urls.length + entries.length === 0)
    throw new UsageError('give an address, or a --region of "bidmine sites catalogue"');
  if (options.name && entries.length > 0)
    throw new UsageError('--name cannot go with --region, whose portals have their own names');
  const settings = await settingsFrom(options);
  await withDeployment(async ({ pool }) => {
    for (const url of urls) {
      const { id, host } = await addSite(pool, url, settings);
      if (options.name) await nameSite(pool, id, options.name);
      await printLine(`Site ${id}, ${host}, starts at ${url}`);
    }
    for (const entry of entries) {
      const { id, host, name } = await addFromCatalogue(pool, entry, settings);
      await printLine(`Site ${id}, ${host} (${name}), starts at ${entry.url}`);
    }
    if (entries.length > 0) await printLine(NO_PROMISE);
  });
}

export const list = ({ json = false }) => withDeployment(({ pool }) => printSites(pool, json));

export const show = (name: string, { json = false }) => withSite(name, (pool, site) => printSite(pool, site.id, json));

export async function showRows(name: string, { reason, json }: { reason?: string; json?: boolean }): Promise<void> {
  const all = [...MISSING_REASONS, ...LEFT_OUT_REASONS];
  const reasons = all.filter((each) => !reason || each === reason.toLowerCase().replaceAll(/[-_]/g, ' '));
  if (reasons.length === 0) throw new UsageError(`--reason: give one of ${all.join(', ')}`);
  await withSite(name, async (pool, { id }) => {
    const found = await unstoredRows(pool, id, reasons);
    for (const row of found) await (json ? printInChinaTime(row) : printLine(unstoredLine(row)));
    if (found.length === 0 && !json) await printLine(reason ? 'No such rows.' : 'Every row that was seen is stored.');
  });
}

export async function takeIn(name: string, named: string[], { all = false }): Promise<void> {
  if (all === named.length > 0) throw new UsageError('name rows by their key or address, or give --all');
  await withSite(name, async (pool, { id }) => {
    const taken = await inTransaction(pool, (sql) => takeInRows(sql, id, all ? 'all' : named));
    await printLine(`${counted(taken, 'row')} taken in, for "bidmine crawl" or "bidmine serve" to fetch`);
  });
}

export const accept = (name: string) =>
  withSite(name, async (pool, { id, host }) => {
    const unseen = await inTransaction(pool, (sql) => acceptShortfalls(sql, id));
    if (unseen === 0) throw new InputError(`no list of ${host} falls short`);
    await assessHealth(pool, [id]);
    await printLine(`Accepted ${counted(unseen, 'unseen row')}; any more make ${host} incomplete again`);
  });

export async function set(name: string, options: SettingOptions): Promise<void> {
  if (Object.keys(options).length === 0)
    throw new UsageError('name a setting to change; see "bidmine sites set --help"');
  const settings = await settingsFrom(options);
  await withSite(name, async (pool, { id, host }) => {
    await inTransaction(pool, (sql) => changeSettings(sql, id, settings));
    if (options.name !== undefined) await nameSite(pool, id, options.name || null);
    await printLine(`Changed ${host}`);
  });
}

const pausing = (paused: boolean) => (name: string) =>
  withSite(name, async (pool, { id, host }) => {
    await setPaused(pool, id, paused);
    await printLine(`${paused ? 'Paused' : 'Resumed'} ${host}`);
  });
export const pause = pausing(true);
export const resume = pausing(false);

async function confirmed(question: string): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal.question(`${question} [y/N] `).catch(() => '');
  terminal.close();
  return /^y/i.test(answer.trim());
}

export const remove = (name: string, { yes = false }) =>
  withSite(name, async (pool, { id, host }) => {
    const [overview] = await siteOverviews(pool, [id]);
    const what = `${host} and its ${counted(overview?.notices ?? 0, 'notice')}`;
    if (!yes && process.stdin.isTTY && !(await confirmed(`Delete ${what}?`)))
      throw new InputError('nothing was removed');
    await removeSite(pool, id);
    await printLine(`Removed ${what}`);
  });

export const exportDefinition = (name: string, { out }: { out?: string }) =>
  withSite(name, async (pool, site) => {
    const json = JSON.stringify(await exportSite(pool, site), null, 2);
    if (!out || out === '-') return printLine(escapeControls(json));
    await replaceTextFile(out, `${json}\n`, OWNER_ONLY);
  });

export async function importDefinition(file: string): Promise<void> {
  const text = await readTextFile(file);
  let definition: SiteDefinition;
  try {
    definition = parseDefinition(JSON.parse(text));
  } catch (error) {
    throw new InputError(`${shownName(file)}: ${messageOf(error).split('\n')[0]}`);
  }
  await withDeployment(async ({ pool }) => {
    const { id, host } = await importSite(pool, definition);
    await printLine(`Site ${id}, ${host}, now matches ${shownName(file)}`);
  });
}
