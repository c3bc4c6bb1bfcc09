const PHONE =
  /(?<![\d.])(?:\+?86[- ])?(?:1[3-9]\d[- ]?\d{4}[- ]?\d{4}|[48]00[- ]?\d{3,4}[- ]?\d{3,4}|(?:[(（]?0\d{2,3}[)）]? ?[-—–―~ ]{0,3})?[2-9](?:\d{6,7}|\d{2,3}[- ]\d{4}))(?![\d@])(?: ?(?:-|转|分机|ext\.?) ?\d{1,5}(?!\d))?/gi;
const EMAIL = /(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,63}(?:\.[a-z\d-]{1,63}){1,4}/gi;

/** Chinese landline and mobile numbers, as printed but for their spaces. */
export const findPhones = (text: string): string[] =>
  (text.match(PHONE) ?? []).map((phone) =>
    phone
      .replace(/ ?[-—–―~]+ ?/g, '-')
      .replace(/^(0\d{2,3}) /, '$1-')
      .replaceAll(' ', ''),
  );

export const findEmails = (text: string): string[] => (text.includes('@') && text.match(EMAIL)) || [];
