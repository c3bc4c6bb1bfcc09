#!/usr/bin/env node
import { InputError, UsageError } from '@bidmine/core/errors';
import { Command, CommanderError } from 'commander';
import { addClassifyCommand } from './commands/classify.ts';
import { addSearchCommand } from './commands/search.ts';
import { addTablesCommand } from './commands/tables.ts';
import { printError } from './output.ts';

const program = new Command('bidmine')
  .description("Give it a tender site's address; get bidding records in Postgres.")
  .showHelpAfterError('(add --help for usage)')
  .exitOverride();
addClassifyCommand(program);
addSearchCommand(program);
addTablesCommand(program);

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  } else if (error instanceof InputError) {
    printError(error.message);
    process.exitCode = error instanceof UsageError ? 2 : 1;
  } else {
    throw error;
  }
}
