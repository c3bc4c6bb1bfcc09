const EVERY_MS = 5000;

/** Swaps in the same part of a fresh copy of the page, unless the reader is using it. */
async function refresh() {
  const shown = document.getElementById('live');
  const reply = await fetch(location.origin + location.pathname);
  const fresh = new DOMParser().parseFromString(await reply.text(), 'text/html').getElementById('live');
  const inUse = shown.contains(document.activeElement) || !getSelection().isCollapsed;
  if (fresh && !inUse && !fresh.isEqualNode(shown)) shown.replaceWith(fresh);
}

for (;;) {
  await new Promise((resolve) => setTimeout(resolve, EVERY_MS));
  // While the server is away, the page stays as it was.
  if (!document.hidden) await refresh().catch(() => {});
}
