import { accessSync, constants, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join, posix, win32 } from 'node:path';
import { NoBrowserError } from './errors.ts';

const NAMES = [
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'chrome',
  'microsoft-edge',
  'microsoft-edge-stable',
  'msedge',
];
export const INSTALL_ADVICE =
  'Install one with `npx playwright install --with-deps chromium`, or set BIDMINE_BROWSER to its path.';

const ON_WINDOWS = [
  'Google/Chrome/Application/chrome.exe',
  'Chromium/Application/chrome.exe',
  'Microsoft/Edge/Application/msedge.exe',
];
const ON_MACOS = ['Google Chrome', 'Chromium', 'Microsoft Edge'].map((name) => `${name}.app/Contents/MacOS/${name}`);

/** Where installers put a browser, for one user or for all, on the systems where they leave PATH alone. */
export function installedBrowserPaths(platform: string, env: NodeJS.ProcessEnv, home: string): string[] {
  if (platform === 'darwin') {
    return ON_MACOS.flatMap((program) => [home, '/'].map((root) => posix.join(root, 'Applications', program)));
  }
  const roots = platform === 'win32' ? [env.LOCALAPPDATA, env.ProgramFiles, env['ProgramFiles(x86)']] : [];
  return ON_WINDOWS.flatMap((program) => roots.flatMap((root) => (root ? win32.join(root, program) : [])));
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

function findOnPath(names: string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  const suffix = process.platform === 'win32' ? '.exe' : '';
  return names.flatMap((name) => folders.map((folder) => join(folder, name + suffix))).find(isProgram);
}

/** The browser to start: the one that BIDMINE_BROWSER names, else one on PATH or installed, else Playwright's own. */
export function findBrowser(playwrightsOwn: string): string {
  const setting = process.env.BIDMINE_BROWSER;
  if (setting) {
    const path = isProgram(setting) ? setting : findOnPath([setting]);
    if (path) return path;
    throw new NoBrowserError(
      `This site needs a browser, and BIDMINE_BROWSER (${setting}) is not a program. ${INSTALL_ADVICE}`,
    );
  }
  const installed = installedBrowserPaths(process.platform, process.env, homedir());
  const path = findOnPath(NAMES) ?? installed.find(isProgram) ?? playwrightsOwn;
  if (isProgram(path)) return path;
  throw new NoBrowserError(`This site needs a browser, and no Chromium, Chrome or Edge was found. ${INSTALL_ADVICE}`);
}
