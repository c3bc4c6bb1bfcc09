import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { simpleParser } from 'mailparser';
import { SMTPServer } from 'smtp-server';

/** An HTTP server on loopback that keeps what is posted to it, and replies with `answer`, which a test may change. */
export async function startWebhook() {
  const hook = { requests: [], answer: { status: 200, body: { errcode: 0, code: 0 } } };
  const server = createServer((request, response) => {
    void text(request).then((raw) => {
      const { headers } = request;
      hook.requests.push({ url: new URL(request.url, hook.url), headers, raw, body: JSON.parse(raw), at: Date.now() });
      response.writeHead(hook.answer.status, hook.answer.headers).end(JSON.stringify(hook.answer.body));
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  hook.url = `http://127.0.0.1:${server.address().port}/hook?token=TOPSECRET`;
  hook.stop = () => server.close().closeAllConnections();
  return hook;
}

/** An SMTP server on loopback that wants a password, keeps its `mails`, and turns them away while `isFull`. */
export async function startMailbox() {
  const mailbox = { mails: [], isFull: false };
  const server = new SMTPServer({
    disabledCommands: ['STARTTLS'],
    allowInsecureAuth: true,
    disableReverseLookup: true,
    onAuth: ({ username, password }, _, done) =>
      password === 'p@ss' ? done(null, { user: username }) : done(new Error('wrong password')),
    onRcptTo: (_address, _session, done) => done(mailbox.isFull ? new Error('mailbox full') : null),
    onData: (stream, { envelope }, done) =>
      simpleParser(stream, (error, mail) => {
        mailbox.mails.push({ ...mail, recipients: envelope.rcptTo.map(({ address }) => address) });
        done(error);
      }),
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  mailbox.url = `smtp://bidmine%40example.com:p%40ss@127.0.0.1:${server.server.address().port}`;
  mailbox.stop = () => new Promise((resolve) => server.close(resolve));
  return mailbox;
}
