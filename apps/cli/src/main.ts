#!/usr/bin/env node
import { setFlagsFromString } from 'node:v8';
import { codeOf } from '@bidmine/core/errors';
import { Command } from 'commander';
import manifest from '../../../package.json' with { type: 'json' };
import { addBackupCommand } from './commands/backup.ts';
import { addClassifyCommand } from './commands/classify.ts';
import { addCompareCommand } from './commands/compare.ts';
import { addExportCommand } from './commands/export.ts';
import { addMcpCommand } from './commands/mcp.ts';
import { addRestoreCommand } from './commands/restore.ts';
import { addCrawlCommand } from './commands/crawl.ts';
import { addDemoCommand } from './commands/demo.ts';
import { addServeCommand } from './commands/serve.ts';
import { addSitesCommand } from './commands/sites.ts';
import { addPeopleCommand } from './commands/people.ts';
import { addTokensCommand } from './commands/tokens.ts';
import { addSearchCommand } from './commands/search.ts';
import { addSqlCommand } from './commands/sql.ts';
import { addExtractCommand } from './commands/extract.ts';
import { addTablesCommand } from './commands/tables.ts';
import { addDictionaryCommand } from './commands/dictionary.ts';
import { addReextractCommand } from './commands/reextract.ts';
import { addWatchCommand } from './commands/watch.ts';
import { addWrapperCommand } from './commands/wrapper.ts';
import { addCorrectCommand } from './commands/correct.ts';
import { addVersionsCommand } from './commands/versions.ts';
import { addProjectsCommand } from './commands/projects.ts';
import { addOrganisationsCommand } from './commands/organisations.ts';
import { addReportCommand } from './commands/report.ts';
import { reportFailure } from './report-failure.ts';

// A collection in mid-parse finds a page's whole tree alive. V8 would then put every later page's among its long-lived objects.
setFlagsFromString('--no-allocation-site-pretenuring');
// Compiling takes a tenth of a short crawl's processor time, and deep inlining does not earn its share back.
setFlagsFromString('--max-inlined-bytecode-size-cumulative=200');

const program = new Command('bidmine')
  .description("Give it a tender site's address; get bidding records in Postgres.")
  .version(manifest.version)
  .showHelpAfterError('(add --help for usage)')
  .exitOverride();
addDemoCommand(program);
addCrawlCommand(program);
addServeCommand(program);
addSitesCommand(program);
addPeopleCommand(program);
addTokensCommand(program);
addClassifyCommand(program);
addSearchCommand(program);
addWatchCommand(program);
addExportCommand(program);
addCompareCommand(program);
addProjectsCommand(program);
addOrganisationsCommand(program);
addReportCommand(program);
addSqlCommand(program);
addMcpCommand(program);
addExtractCommand(program);
addTablesCommand(program);
addDictionaryCommand(program);
addReextractCommand(program);
addBackupCommand(program);
addRestoreCommand(program);
addWrapperCommand(program);
addCorrectCommand(program);
addVersionsCommand(program);

// A reader that has seen enough, such as `head`, closes the pipe.
process.stdout.on('error', (error) => process.exit(codeOf(error) === 'EPIPE' ? undefined : reportFailure(error)));
process.stderr.on('error', () => {});
process.on('uncaughtException', (error) => process.exit(reportFailure(error)));

await program.parseAsync().catch((error: unknown) => (process.exitCode = reportFailure(error)));
