import { chinaDay, DAY_MS } from '../china-time.ts';
import type { Variable, Variables } from './schema.ts';
import { formatDay, type Values } from './template.ts';

function valueOf(variable: Variable, pageNumber: number, now: Date): string {
  switch (variable.kind) {
    case 'counter':
      return String(variable.first + variable.step * (pageNumber - 1));
    case 'day':
      return formatDay(chinaDay(now.getTime() + variable.offset * DAY_MS), variable.format);
    case 'clock':
      return String(Math.floor((now.getTime() + variable.offset * DAY_MS) / (variable.unit === 's' ? 1000 : 1)));
    case 'cursor':
    case 'issued':
    case 'cookie':
      // Empty until a reply supplies it, so that a list's identity holds no token.
      return '';
    case 'fixed':
      return variable.value;
  }
}

export const valuesFor = (variables: Variables, pageNumber: number, now: Date): Values =>
  Object.fromEntries(Object.entries(variables).map(([name, variable]) => [name, valueOf(variable, pageNumber, now)]));
