import { escapeUTF8 } from 'entities';
import { plainText, type Entry } from '../message.ts';
import { SEND_TIMEOUT_MS, type Sender } from './sender.ts';

function paragraphOf({ title, details, link }: Entry): string {
  const headline = link ? `<a href="${escapeUTF8(link)}">${escapeUTF8(title)}</a>` : escapeUTF8(title);
  return `<p><b>${headline}</b><br>${escapeUTF8(details)}</p>`;
}

function serverOf({ SMTP_URL, BIDMINE_MAIL_FROM }: NodeJS.ProcessEnv) {
  const url = URL.parse(SMTP_URL ?? '');
  if (!url || !/^smtps?:$/.test(url.protocol)) {
    throw new Error('no mail server is set; set SMTP_URL like smtps://USER:PASSWORD@smtp.example.com:465');
  }
  // Most providers accept mail only from the account that signed in.
  const from = BIDMINE_MAIL_FROM || decodeURIComponent(url.username);
  if (!from.includes('@')) throw new Error('no sender is set; set BIDMINE_MAIL_FROM to an e-mail address');
  for (const stage of ['dnsTimeout', 'connectionTimeout', 'greetingTimeout', 'socketTimeout']) {
    url.searchParams.set(stage, String(SEND_TIMEOUT_MS));
  }
  return { url: url.href, from };
}

export const email: Sender = {
  mostEntries: 500,
  async send(message, { address }, env) {
    const { url, from } = serverOf(env);
    const { createTransport } = await import('nodemailer');
    await createTransport(url).sendMail({
      from,
      to: address,
      subject: message.heading,
      text: plainText(message),
      html: message.entries.map(paragraphOf).join('\n'),
      headers: { 'Auto-Submitted': 'auto-generated' },
    });
  },
};
