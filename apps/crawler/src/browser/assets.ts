import type { Fetched } from './types.ts';

const LIFE_MS = 10 * 60_000;
const MOST_BYTES = 64 * 2 ** 20;

/** Scripts and styles that were fetched lately, so that each page of a site does not ask for them again. */
export function createAssetCache() {
  const entries = new Map<string, { reply: Fetched; until: number }>();
  let bytes = 0;

  function drop(url: string): void {
    bytes -= entries.get(url)?.reply.bytes.length ?? 0;
    entries.delete(url);
  }

  return {
    get(url: string): Fetched | undefined {
      const entry = entries.get(url);
      return entry && entry.until > Date.now() ? entry.reply : undefined;
    },

    set(url: string, reply: Fetched): void {
      if (reply.status !== 200 || reply.headers['cache-control']?.includes('no-store')) return;
      drop(url);
      entries.set(url, { reply, until: Date.now() + LIFE_MS });
      bytes += reply.bytes.length;
      for (const oldest of entries.keys()) if (bytes > MOST_BYTES) drop(oldest);
    },
  };
}

export type AssetCache = ReturnType<typeof createAssetCache>;
