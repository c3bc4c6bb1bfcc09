import { counted, shortTime } from '@bidmine/core/display';
import type * as People from '@bidmine/store/people';
import { Argument, type Command } from 'commander';
import type pg from 'pg';
import { printError, printInChinaTime, printLine } from '../output.ts';
import { withDeployment } from '../with-deployment.ts';

type Store = typeof People;

export const withPeople = <Result>(work: (store: Store, pool: pg.Pool) => Promise<Result>) =>
  withDeployment(async ({ pool }) => work(await import('@bidmine/store/people'), pool));

const withPerson = (name: string, work: (store: Store, pool: pg.Pool, id: number) => Promise<unknown>) =>
  withPeople(async (store, pool) => work(store, pool, (await store.findPerson(pool, name)).id));

/** A password is never an argument, which the shell's history and other users would see. */
async function withPassword(file: string | undefined, use: (password: string) => Promise<string>): Promise<void> {
  const { inventPassword } = await import('@bidmine/runtime');
  const { readTextFile } = await import('../read-file.ts');
  const password = file === undefined ? inventPassword() : (await readTextFile(file)).replace(/[\r\n]+$/, '');
  await printLine(await use(password));
  if (file === undefined) await printLine(`Password: ${password}`);
}

const add = (name: string, { admin, passwordFile }: { admin?: boolean; passwordFile?: string }) =>
  withPassword(passwordFile, async (password) => {
    const added = await withPeople((store, pool) => store.addPerson(pool, name, admin ? 'admin' : 'member', password));
    return `Added ${added.name} as ${added.role}.`;
  });

const resetPassword = (name: string, { passwordFile }: { passwordFile?: string }) =>
  withPassword(passwordFile, async (password) => {
    await withPerson(name, (store, pool, id) => store.setPassword(pool, id, password));
    return `${name} has a new password, and is signed out.`;
  });

async function list({ json }: { json?: boolean }): Promise<void> {
  const people = await withPeople((store, pool) => store.listPeople(pool));
  for (const person of people) {
    const { name, role, sessions, lastSeenAt } = person;
    const seen = lastSeenAt ? `${counted(sessions, 'session')}, last used ${shortTime(lastSeenAt)}` : 'signed out';
    await (json ? printInChinaTime(person) : printLine(`${name}  ${role}  ${seen}`));
  }
  if (people.length === 0) printError('there are no accounts; see bidmine people add --help');
}

export function addPeopleCommand(program: Command): void {
  const people = program
    .command('people')
    .description('manage the accounts that sign in to the pages')
    .addHelpText('after', '\nExample:\n  bidmine people add 王芳 --admin');
  const onPerson = (name: string, description: string) =>
    people.command(name).description(description).argument('<name>', 'the name that they sign in with');
  const passwordOption = ['--password-file <file>', 'read it from a file or -, in place of inventing one'] as const;

  onPerson('add', 'add an account and print its password; the first is always an admin')
    .option('--admin', 'let them manage sites, corrections, the dictionary, queues and people')
    .option(...passwordOption)
    .action(add);
  people.command('list').description('list the accounts').option('--json', 'one object a line').action(list);
  onPerson('password', 'give someone a new password')
    .option(...passwordOption)
    .action(resetPassword);
  onPerson('role', "change someone's role")
    .addArgument(new Argument('<role>').choices(['member', 'admin']))
    .action(async (name: string, role: People.PersonRole) => {
      await withPerson(name, (store, pool, id) => store.setRole(pool, id, role));
      await printLine(`${name} is now ${role}.`);
    });
  onPerson('sign-out', "end all of someone's sessions").action(async (name: string) => {
    await withPerson(name, (store, pool, id) => store.endSessions(pool, id));
    await printLine(`${name} is signed out.`);
  });
  onPerson('remove', 'delete an account with its sessions and tokens, and pause its watches').action(
    async (name: string) => {
      await withPerson(name, (store, pool, id) => store.removePerson(pool, id));
      await printLine(`Removed ${name}.`);
    },
  );
}
