import { z } from 'zod';

const pattern = z.string().min(1);

/** What an operator can set for one site. Every setting is optional. */
export const siteSettingsSchema = z.strictObject({
  /** Further hosts on which lists are followed. */
  hosts: z.array(z.string().min(1)).default([]),
  include: z.array(pattern).default([]),
  exclude: z.array(pattern).default([]),
  headers: z.record(z.string(), z.string()).default({}),
  encoding: z.string().optional(),
  proxy: z.url().optional(),
  delayMs: z.int().min(0).default(1000),
  refreshMinSeconds: z.number().positive().default(300),
  refreshMaxSeconds: z.number().positive().default(21_600),
  /** A shipped dictionary's name, or the XML text of the operator's own. */
  dictionary: z.string().optional(),
  /** A wrapper file's content. */
  wrapper: z.unknown().optional(),
});

export type SiteSettings = z.infer<typeof siteSettingsSchema>;
