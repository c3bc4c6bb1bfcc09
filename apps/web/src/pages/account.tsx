import { shortTime } from '@bidmine/core/display';
import { InputError } from '@bidmine/core/errors';
import { SHORTEST_PASSWORD } from '@bidmine/runtime';
import {
  addToken,
  endSessions,
  listSessions,
  listTokens,
  setPassword,
  TOKEN_KINDS,
  withdrawToken,
  type SignIn,
  type TokenKind,
} from '@bidmine/store/people';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { Pool } from 'pg';
import { z } from 'zod';
import type { Door } from '../access/door.ts';
import { mayChange, openTo, viewerOf } from '../access/rules.ts';
import { found, idIn, publicUrlOf, read, refusalIn, typedPassword, typedText } from '../requests.ts';
import { doneQuery, Layout, sendPage, useTexts, useViewer } from '../views/layout.tsx';
import { Card, DataTable, Labelled, PostButton, RefusalMessage, RelativeTime } from '../views/parts.tsx';
import { ShownOnce, TokenTable } from '../views/tokens.tsx';

async function loadAccount(pool: Pool, request: FastifyRequest) {
  const { id } = viewerOf(request);
  const tokens = (await listTokens(pool)).filter(({ personId }) => personId === id);
  return { tokens, sessions: await listSessions(pool, id) };
}

interface AccountProps extends Awaited<ReturnType<typeof loadAccount>> {
  made?: { kind: TokenKind; secret: string };
  reason?: string;
}

function PasswordCard() {
  const { people } = useTexts();
  return (
    <Card title={people.changePassword}>
      <form method="post" action="/account/password" class="stack">
        <Labelled label={people.oldPassword}>
          <input name="old" type="password" autocomplete="current-password" required />
        </Labelled>
        <Labelled label={people.newPassword(SHORTEST_PASSWORD)}>
          <input name="password" type="password" autocomplete="new-password" minlength={SHORTEST_PASSWORD} required />
        </Labelled>
        <Labelled label={people.again}>
          <input name="again" type="password" autocomplete="new-password" required />
        </Labelled>
        <button>{people.changePassword}</button>
      </form>
    </Card>
  );
}

function SessionsCard({ sessions }: { sessions: SignIn[] }) {
  const { people } = useTexts();
  const { sessionId } = useViewer();
  const end = ({ id }: SignIn) =>
    id === sessionId ? (
      people.thisSession
    ) : (
      <PostButton action={`/account/sessions/${id}/end`}>{people.end}</PostButton>
    );
  return (
    <Card title={people.sessions}>
      <DataTable
        rows={sessions}
        columns={[
          [people.signedIn, ({ createdAt }) => shortTime(createdAt)],
          [people.from, ({ address }) => address],
          [people.lastUsed, ({ lastUsedAt }) => <RelativeTime time={lastUsedAt} />],
          ['', end],
        ]}
      />
    </Card>
  );
}

function AccountPage({ tokens, sessions, made, reason }: AccountProps) {
  const { people } = useTexts();
  const { id, name, role, sessionId } = useViewer();
  return (
    <Layout title={people.account}>
      <header class="heading">
        <div>
          <h1>{name ?? people.operator}</h1>
          <p class="muted">{people.roleHelp[role === 'admin' ? role : 'member']}</p>
        </div>
        {sessionId && <PostButton action="/sign-out">{people.signOut}</PostButton>}
      </header>
      <div class="stack">
        <RefusalMessage reason={reason} />
        {made && <ShownOnce help={people.tokenMade[made.kind]} secret={made.secret} />}
        <Card title={people.tokens} id="tokens">
          <div class="stack">
            <p class="muted">{people.tokensHelp}</p>
            <TokenTable tokens={tokens} />
            <form method="post" action="/account/tokens" class="box wraps">
              <Labelled label={people.tokenKind}>
                <select name="kind">
                  {TOKEN_KINDS.toReversed().map((kind) => (
                    <option value={kind}>{people.tokenKinds[kind]}</option>
                  ))}
                </select>
              </Labelled>
              <Labelled label={people.tokenName}>
                <input name="name" placeholder={people.tokenExample} required />
              </Labelled>
              <button>{people.makeToken}</button>
            </form>
          </div>
        </Card>
        <div class="halves uneven">
          {id !== null && <PasswordCard />}
          {sessions.length > 0 && <SessionsCard sessions={sessions} />}
        </div>
      </div>
    </Layout>
  );
}

const passwordSchema = z.object({ old: typedPassword, password: typedPassword, again: typedPassword });
const tokenSchema = z.object({ kind: z.enum(TOKEN_KINDS), name: typedText });

export function addAccountPage(app: FastifyInstance, pool: Pool, door: Door): void {
  const page = async (request: FastifyRequest, more?: Partial<AccountProps>) => (
    <AccountPage {...await loadAccount(pool, request)} {...more} />
  );

  app.get('/account', async (request, reply) => sendPage(reply, await page(request)));

  app.post('/account/password', openTo('member'), async (request, reply) => {
    const { old, password, again } = read(passwordSchema, request.body);
    try {
      const id = await door.check(request, found(viewerOf(request).name ?? undefined, 'account'), old);
      if (!id) throw new InputError('the present password is wrong');
      if (password !== again) throw new InputError('the two new passwords differ');
      await setPassword(pool, id, password);
      await door.signIn(reply, id);
      return reply.redirect(`/account${doneQuery('passwordChanged')}`, 303);
    } catch (error) {
      return sendPage(reply.code(400), await page(request, { reason: refusalIn(error) }));
    }
  });

  app.post('/account/sessions/:id/end', openTo('member'), async (request, reply) => {
    await endSessions(pool, viewerOf(request).id, idIn(request));
    return reply.redirect(`/account${doneQuery('signedOut')}`, 303);
  });

  app.post('/account/tokens', openTo('member'), async (request, reply) => {
    const { kind, name } = read(tokenSchema, request.body);
    try {
      const { secret } = await addToken(pool, viewerOf(request).id, kind, name);
      const shown = kind === 'calendar' ? `${publicUrlOf(request)}/calendars/${secret}.ics` : secret;
      return sendPage(reply, await page(request, { made: { kind, secret: shown } }));
    } catch (error) {
      return sendPage(reply.code(400), await page(request, { reason: refusalIn(error) }));
    }
  });

  app.post('/tokens/:id/withdraw', openTo('member'), async (request, reply) => {
    const viewer = viewerOf(request);
    const tokens = (await listTokens(pool)).filter(({ personId }) => mayChange(viewer, personId));
    const { id, personId } = found(
      tokens.find((token) => token.id === idIn(request)),
      'token',
    );
    await withdrawToken(pool, id);
    return reply.redirect(`${personId === viewer.id ? '/account' : '/people'}${doneQuery('tokenWithdrawn')}`, 303);
  });
}
