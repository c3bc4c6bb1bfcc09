import type { Variable, Variables } from './schema.ts';
import { formatDay, type Values } from './template.ts';

export const DAY_MS = 86_400_000;
const CHINA_OFFSET_MS = 8 * 3_600_000;

export const chinaDay = (time: number): string => new Date(time + CHINA_OFFSET_MS).toISOString().slice(0, 10);

function valueOf(variable: Variable, pageNumber: number, now: Date): string {
  switch (variable.kind) {
    case 'counter':
      return String(variable.first + variable.step * (pageNumber - 1));
    case 'cursor':
      return variable.first;
    case 'day':
      return formatDay(chinaDay(now.getTime() + variable.offset * DAY_MS), variable.format);
    case 'clock':
      return String(Math.floor(now.getTime() / (variable.unit === 's' ? 1000 : 1)));
    case 'issued':
      // Empty until the recipe is prepared, so that a list's identity holds no token.
      return '';
    case 'fixed':
      return variable.value;
  }
}

export const valuesFor = (variables: Variables, pageNumber: number, now: Date): Values =>
  Object.fromEntries(Object.entries(variables).map(([name, variable]) => [name, valueOf(variable, pageNumber, now)]));
