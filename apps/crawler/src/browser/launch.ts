import { messageOf } from '@bidmine/core/errors';
import type { Logger } from 'pino';
import { chromium, type Browser, type LaunchOptions } from 'playwright';
import { NoBrowserError } from './errors.ts';
import { findBrowser, INSTALL_ADVICE } from './find-browser.ts';

/** What the routes do not catch, such as a preconnect or WebRTC, goes to this proxy, whose name resolves to nothing. */
export const DEAD_END = { server: 'http://dead-end.invalid:1' };

/** This replaces Playwright's own list, so it starts with what matters of that. The rest is work for no use. */
const FEATURES_OFF = [
  ['HttpsUpgrades', 'HttpsFirstBalancedModeAutoEnable', 'PaintHolding', 'DestroyProfileOnBrowserClose'],
  ['AvoidUnnecessaryBeforeUnloadCheckSync', 'AvoidCorsURLLoaderRestartOnRedirect', 'ThirdPartyStoragePartitioning'],
  ['MediaRouter', 'OptimizationHints', 'NetworkTimeServiceQuerying', 'PreconnectToSearch', 'LensOverlay', 'AimEnabled'],
  ['WebUIOmniboxPopup', 'WebUIOmniboxAimPopup', 'WebUIOmniboxFullPopup', 'PreloadTopChromeWebUI', 'InitialWebUI'],
  ['WebUIReloadButton', 'SpareRendererForSitePerProcess', 'RenderDocument'],
];

const ARGUMENTS = [
  `--disable-features=${FEATURES_OFF.flat().join()}`,
  '--host-resolver-rules=MAP * ~NOTFOUND',
  '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--disable-quic',
  '--disable-gpu',
];

/** Starts a browser that can reach nothing by itself, and leaves Ctrl-C to the command. */
export async function launchChromium(log: Logger): Promise<Browser> {
  const executablePath = findBrowser(chromium.executablePath());
  const options: LaunchOptions = {
    executablePath,
    args: ARGUMENTS,
    proxy: DEAD_END,
    handleSIGINT: false,
    handleSIGTERM: false,
    handleSIGHUP: false,
  };
  log.info({ executablePath }, 'starting the browser');
  try {
    // Chromium's sandbox does not work for root, nor in most containers.
    if (process.getuid?.() === 0) return await chromium.launch(options);
    return await chromium.launch({ ...options, chromiumSandbox: true }).catch(() => {
      log.warn('the browser cannot use its sandbox on this machine');
      return chromium.launch(options);
    });
  } catch (error) {
    const [cause] = messageOf(error).split('\n');
    throw new NoBrowserError(`The browser at ${executablePath} would not start (${cause}). ${INSTALL_ADVICE}`);
  }
}
