import { findProgram } from './servers.js';

/** The path of a browser on PATH. Without one, a test may skip on a user's machine, but not in CI. */
export function findChromium() {
  const names = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
  const path = names.map((name) => findProgram(name)).find(Boolean);
  if (!path && process.env.CI) throw new Error('Chromium is not installed.');
  return path;
}
