import { createHmac } from 'node:crypto';
import { z } from 'zod';
import { messageText, type Message } from '../message.ts';
import { postJson } from './post.ts';
import { MessageRefused, type Sender } from './sender.ts';

// Group robots get plain text, or text in JSON fields: their kinds of markdown have no dependable escapes.

/** A paragraph is under 1,900 bytes, so ten stay within DingTalk's 20,000 bytes and Feishu's 20 KB. */
const MOST_EVENTS = 10;

const answerSchema = z.object({
  errcode: z.number().optional(),
  errmsg: z.string().optional(),
  code: z.number().optional(),
  msg: z.string().optional(),
});

type Codes = Record<number, ConstructorParameters<typeof MessageRefused>[1]>;

const DINGTALK_CODES: Codes = {
  410100: { waitSeconds: 600 },
  430101: { of: 'links' },
  430102: { of: 'text' },
  430103: { of: 'text' },
  430104: { of: 'text' },
};
const WECOM_CODES: Codes = { 40058: { of: 'text' }, 45009: { waitSeconds: 60 } };
const FEISHU_CODES: Codes = { 11232: { waitSeconds: 60 } };

/** Robots refuse with status 200, and a code other than 0 in the body. */
async function postToRobot(service: string, codes: Codes, url: string | URL, body: object): Promise<undefined> {
  const response = await postJson(url, JSON.stringify(body));
  const answer = answerSchema.safeParse(await response.json().catch(() => null)).data;
  const code = answer?.errcode ?? answer?.code;
  if (code === undefined) throw new Error(`the answer is not a ${service} robot's; check the address`);
  if (code === 0) return;
  throw new MessageRefused(
    `${service} refused the message: ${code} ${answer?.errmsg ?? answer?.msg ?? ''}`,
    codes[code],
  );
}

export const dingtalk: Sender = {
  mostEvents: MOST_EVENTS,
  // More than 20 messages in a minute get the robot shut out for ten.
  gapSeconds: 3.2,
  send(message, { address, secret }) {
    const url = new URL(address);
    if (secret) {
      const timestamp = String(Date.now());
      url.searchParams.set('timestamp', timestamp);
      url.searchParams.set('sign', createHmac('sha256', secret).update(`${timestamp}\n${secret}`).digest('base64'));
    }
    return postToRobot('DingTalk', DINGTALK_CODES, url, { msgtype: 'text', text: { content: messageText(message) } });
  },
};

/** WeCom reads `<@name>` as a mention even in plain text. */
const wecomText = (message: Message) => messageText(message).replaceAll('<', '＜');

export const wecom: Sender = {
  mostEvents: MOST_EVENTS,
  fits: (message) => Buffer.byteLength(wecomText(message)) <= 2048,
  // 20 messages a minute.
  gapSeconds: 3.2,
  send: (message, { address }) =>
    postToRobot('WeCom', WECOM_CODES, address, { msgtype: 'text', text: { content: wecomText(message) } }),
};

export const feishu: Sender = {
  mostEvents: MOST_EVENTS,
  // 100 messages a minute.
  gapSeconds: 0.7,
  send({ heading, paragraphs }, { address, secret }) {
    const timestamp = String(Math.floor(Date.now() / 1000));
    // Unlike DingTalk's, this signature has the time and secret as its key, and signs nothing.
    const signature = secret && { timestamp, sign: createHmac('sha256', `${timestamp}\n${secret}`).digest('base64') };
    const content = paragraphs.flatMap(({ title, details, link }) => [
      [link ? { tag: 'a', text: title, href: link } : { tag: 'text', text: title }],
      ...(details ? [[{ tag: 'text', text: details }]] : []),
    ]);
    const post = { zh_cn: { title: heading, content } };
    return postToRobot('Feishu', FEISHU_CODES, address, { ...signature, msg_type: 'post', content: { post } });
  },
};
