import type { Attachment } from '@bidmine/core/record';

const MOST_FETCHED = 3;
const READABLE = /\.(?:pdf|docx?|xlsx)(?![a-z\d])/i;
const UNREADABLE = /\.(?:zip|rar|7z|gz|jpe?g|png|gif|bmp|tiff?|dwg|exe|xls|pptx?|ofd|mp4)(?![a-z\d])/i;

/** The few files worth fetching: those named as documents first, then downloads of unknown kind. */
export function likelyAttachments(attachments: Attachment[]): Attachment[] {
  const isNamed = (pattern: RegExp, { name, url }: Attachment) => pattern.test(name) || pattern.test(url);
  const fetchable = attachments.filter(({ url }) => /^https?:/.test(url));
  return [
    ...fetchable.filter((file) => isNamed(READABLE, file)),
    ...fetchable.filter((file) => !isNamed(READABLE, file) && !isNamed(UNREADABLE, file)),
  ].slice(0, MOST_FETCHED);
}
