import { InputError } from '@bidmine/core/errors';
import { inventPassword, SHORTEST_PASSWORD } from '@bidmine/runtime';
import {
  addPerson,
  endSessions,
  listPeople,
  listTokens,
  removePerson,
  ROLES,
  setPassword,
  setRole,
} from '@bidmine/store/people';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { Pool } from 'pg';
import { z } from 'zod';
import type { Door } from '../access/door.ts';
import { openTo, viewerOf } from '../access/rules.ts';
import { textsFor } from '../language/choose.ts';
import { found, idIn, read, refusalIn, typedPassword, typedText } from '../requests.ts';
import { ConfirmPage } from '../views/confirm.tsx';
import { doneQuery, Layout, sendPage, useTexts, useViewer } from '../views/layout.tsx';
import { Card, Labelled, LinkButton, PostButton, RefusalMessage, RelativeTime } from '../views/parts.tsx';
import { ShownOnce, TokenTable } from '../views/tokens.tsx';

const loadPeople = async (pool: Pool) => ({ all: await listPeople(pool), tokens: await listTokens(pool) });

interface PeopleProps extends Awaited<ReturnType<typeof loadPeople>> {
  given?: { name: string; password: string };
  reason?: string;
}

function PersonRow({ id, name, role, sessions, lastSeenAt }: PeopleProps['all'][number]) {
  const { people, common } = useTexts();
  const other = role === 'admin' ? 'member' : 'admin';
  return (
    <li class="spread">
      <div>
        <h2>{name}</h2>
        <p class="meta">
          <span class={role === 'admin' ? 'tag list' : 'tag'}>{people.roles[role]}</span>
          {lastSeenAt && (
            <span>
              {people.lastUsed} <RelativeTime time={lastSeenAt} />
            </span>
          )}
        </p>
      </div>
      {id !== useViewer().id && (
        <div class="actions">
          <PostButton action={`/people/${id}/role`} values={{ role: other }}>
            {people.make[other]}
          </PostButton>
          <PostButton action={`/people/${id}/password`}>{people.resetPassword}</PostButton>
          {sessions > 0 && <PostButton action={`/people/${id}/sign-out`}>{people.endAll}</PostButton>}
          <LinkButton href={`/people/${id}/remove`}>{common.remove}</LinkButton>
        </div>
      )}
    </li>
  );
}

/** Whoever makes the first account is making their own, and chooses its password. */
function AddForm({ isFirst }: { isFirst: boolean }) {
  const { people } = useTexts();
  return (
    <form method="post" action="/people" class="card box wraps">
      <Labelled label={people.name}>
        <input name="name" autocomplete="off" required />
      </Labelled>
      {isFirst ? (
        <Labelled label={people.newPassword(SHORTEST_PASSWORD)}>
          <input name="password" type="password" autocomplete="new-password" minlength={SHORTEST_PASSWORD} required />
        </Labelled>
      ) : (
        <Labelled label={people.role}>
          <select name="role">
            {ROLES.map((role) => (
              <option value={role}>{people.roles[role]}</option>
            ))}
          </select>
        </Labelled>
      )}
      <button class="primary">{isFirst ? people.addFirst : people.add}</button>
    </form>
  );
}

function PeoplePage({ all, tokens, given, reason }: PeopleProps) {
  const { people } = useTexts();
  return (
    <Layout title={people.title} section="people">
      <header class="heading">
        <div>
          <h1>{people.title}</h1>
          <p class="muted">
            {all.length === 0 ? people.noneHelp : ROLES.map((role) => people.roleHelp[role]).join(' ')}
          </p>
        </div>
      </header>
      <div class="stack">
        <RefusalMessage reason={reason} />
        {given && <ShownOnce help={people.passwordMade(given.name)} secret={given.password} />}
        <AddForm isFirst={all.length === 0} />
        {all.length > 0 && (
          <ul class="rows">
            {all.map((person) => (
              <PersonRow {...person} />
            ))}
          </ul>
        )}
        {tokens.length > 0 && (
          <Card title={people.tokens}>
            <TokenTable tokens={tokens} withOwners />
          </Card>
        )}
      </div>
    </Layout>
  );
}

const role = z.enum(ROLES).default('member');
const personSchema = z.object({ name: typedText, role, password: typedPassword.optional() });

export function addPeoplePage(app: FastifyInstance, pool: Pool, door: Door): void {
  const page = async (more?: Partial<PeopleProps>) => <PeoplePage {...await loadPeople(pool)} {...more} />;

  async function personIn(request: FastifyRequest) {
    const person = (await listPeople(pool)).find(({ id }) => id === idIn(request));
    return found(person, 'account');
  }

  app.get('/people', openTo('admin'), async (_request, reply) => sendPage(reply, await page()));

  app.post('/people', async (request, reply) => {
    const form = read(personSchema, request.body);
    const password = form.password ?? inventPassword();
    try {
      const isFirst = !(await door.hasAccounts());
      const { id, name } = await addPerson(pool, form.name, form.role, password);
      if (isFirst) await door.signIn(reply, id);
      if (form.password) return reply.redirect(`/people${doneQuery('accountMade')}`, 303);
      return sendPage(reply, await page({ given: { name, password } }));
    } catch (error) {
      return sendPage(reply.code(400), await page({ reason: refusalIn(error) }));
    }
  });

  app.post('/people/:id/role', async (request, reply) => {
    await setRole(pool, (await personIn(request)).id, read(z.object({ role }), request.body).role);
    return reply.redirect(`/people${doneQuery('saved')}`, 303);
  });

  app.post('/people/:id/password', async (request, reply) => {
    const [{ id, name }, password] = [await personIn(request), inventPassword()];
    await setPassword(pool, id, password);
    return sendPage(reply, await page({ given: { name, password } }));
  });

  app.post('/people/:id/sign-out', async (request, reply) => {
    await endSessions(pool, (await personIn(request)).id);
    return reply.redirect(`/people${doneQuery('signedOut')}`, 303);
  });

  app.get('/people/:id/remove', openTo('admin'), async (request, reply) => {
    const { people, common } = textsFor(request);
    const title = people.removeTitle((await personIn(request)).name);
    return sendPage(
      reply,
      <ConfirmPage title={title} effects={people.removal} button={common.remove} back="/people" />,
    );
  });

  app.post('/people/:id/remove', async (request, reply) => {
    const { id } = await personIn(request);
    // With the last account gone, the pages would open to whoever is on this machine.
    if (id === viewerOf(request).id) throw new InputError('you cannot remove your own account; ask another admin');
    await removePerson(pool, id);
    return reply.redirect(`/people${doneQuery('accountRemoved')}`, 303);
  });
}
