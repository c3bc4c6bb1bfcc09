import { once } from 'node:events';

/** Text from a page must not steer the terminal. */
export const printable = (text: string): string => text.replace(/[^\P{Cc}\n\t]|\p{Bidi_Control}/gu, '\uFFFD');

export async function printLine(text: string): Promise<void> {
  if (!process.stdout.write(`${printable(text)}\n`)) await once(process.stdout, 'drain');
}

/** JSON escapes C0 controls itself; the rest are escaped here, so that the value is unchanged. */
export function printJsonText(json: string): Promise<void> {
  const escape = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return printLine(json.replace(/[\t\n\r]/g, ' ').replace(/[\p{Cc}\p{Bidi_Control}]/gu, escape));
}

export const printJson = (value: unknown): Promise<void> => printJsonText(JSON.stringify(value));

export function printError(message: string): void {
  process.stderr.write(`bidmine: ${printable(message)}\n`);
}
