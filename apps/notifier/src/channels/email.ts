import { codeOf, messageOf } from '@bidmine/core/errors';
import { escapeUTF8 } from 'entities';
import { ENCODE_PASSWORD, isCutShort } from '@bidmine/runtime';
import { messageText, type Paragraph } from '../message.ts';
import { MessageRefused, SEND_TIMEOUT_MS, type Sender } from './sender.ts';

function paragraphOf({ title, details, link }: Paragraph): string {
  const headline = link ? `<a href="${escapeUTF8(link)}">${escapeUTF8(title)}</a>` : escapeUTF8(title);
  return `<p><b>${headline}</b><br>${escapeUTF8(details)}</p>`;
}

const EXAMPLE = 'smtps://USER:PASSWORD@smtp.example.com:465';

/** Throws if the settings cannot send mail. Messages never show the address, which holds a password. */
function mailServerOf({ SMTP_URL, BIDMINE_MAIL_FROM }: NodeJS.ProcessEnv) {
  if (!SMTP_URL?.trim()) throw new Error(`no mail server is set; set SMTP_URL like ${EXAMPLE}`);
  const url = URL.parse(SMTP_URL);
  if (!url || !/^smtps?:$/.test(url.protocol) || isCutShort(url)) {
    throw new Error(`SMTP_URL is not a valid address; write it like ${EXAMPLE}, ${ENCODE_PASSWORD}`);
  }
  // Most providers accept mail only from the account that signed in.
  const from = BIDMINE_MAIL_FROM || decodeURIComponent(url.username);
  if (!from.includes('@')) throw new Error('no sender is set; set BIDMINE_MAIL_FROM to an e-mail address');
  for (const stage of ['dnsTimeout', 'connectionTimeout', 'greetingTimeout', 'socketTimeout']) {
    url.searchParams.set(stage, String(SEND_TIMEOUT_MS));
  }
  return { url: url.href, from };
}

/** Why these settings cannot send mail, if they cannot. */
export function mailFaultOf(env: NodeJS.ProcessEnv): string | undefined {
  try {
    return void mailServerOf(env);
  } catch (error) {
    return messageOf(error);
  }
}

interface SmtpError extends Error {
  command?: string;
  response?: string;
  responseCode?: number;
  rejected?: string[];
}

function explain(error: SmtpError): never {
  const { command, response = messageOf(error), responseCode = 0, rejected } = error;
  if (codeOf(error) === 'EAUTH')
    throw new Error(`the mail server refused the user or password in SMTP_URL: ${response}`);
  if (rejected?.length) throw new Error(`the mail server refused ${rejected.join(', ')}: ${response}`);
  if (!responseCode) throw new Error(`cannot reach the mail server: ${response}`);
  const isForContent = command === 'DATA' && responseCode >= 500;
  throw new MessageRefused(`the mail server refused the message: ${response}`, isForContent ? { of: 'text' } : {});
}

export const email: Sender = {
  mostEvents: 500,
  async send(message, { address }, env) {
    const { url, from } = mailServerOf(env);
    const { createTransport } = await import('nodemailer');
    const { rejected, rejectedErrors } = await createTransport(url)
      .sendMail({
        from,
        to: address,
        subject: message.heading,
        text: messageText(message),
        html: message.paragraphs.map(paragraphOf).join('\n'),
        headers: { 'Auto-Submitted': 'auto-generated' },
      })
      .catch(explain);
    return rejected.length > 0
      ? `the mail server refused ${rejected.join(', ')}: ${rejectedErrors?.[0]?.response}`
      : undefined;
  },
};
