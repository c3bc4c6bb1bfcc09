import { findProgram } from './servers.js';

/** The path of a browser on PATH. Without one, a test may skip on a user's machine, but not in CI. */
export function findChromium() {
  const names = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
  const path = names.map((name) => findProgram(name)).find(Boolean);
  if (!path && process.env.CI) throw new Error('Chromium is not installed.');
  return path;
}

/** The settings for tests that open hundreds of pages: Chromium with no window costs a fifth less, where it is installed. */
export const lightestBrowser = () => ({ BIDMINE_BROWSER: findProgram('chromium-headless-shell') ?? findChromium() });
