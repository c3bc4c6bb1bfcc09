import { createRequire } from 'node:module';
import type { Logger } from 'pino';
import { chromium, type Browser, type LaunchOptions } from 'playwright';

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

/** Loads Crawlee, which would otherwise start an open proxy on every network interface as a side effect. */
export async function importCrawlee(): Promise<typeof import('@crawlee/playwright')> {
  const requireAsCrawlee = createRequire(createRequire(import.meta.url).resolve('@crawlee/playwright'));
  const { Server } = requireAsCrawlee('proxy-chain') as { Server: { prototype: { listen(): Promise<void> } } };
  Server.prototype.listen = () => Promise.resolve();
  return import('@crawlee/playwright');
}

/** Stands in for Playwright's `chromium`, to drop the arguments with which Crawlee disguises the browser. */
export function plainLauncher(executablePath: string, log: Logger) {
  const options: LaunchOptions = {
    executablePath,
    args: ARGUMENTS,
    proxy: DEAD_END,
    handleSIGINT: false,
    handleSIGTERM: false,
    handleSIGHUP: false,
  };
  return {
    name: () => 'chromium',
    async launch(): Promise<Browser> {
      log.info({ executablePath }, 'starting the browser');
      // Chromium's sandbox does not work for root, nor in most containers.
      if (process.getuid?.() === 0) return chromium.launch(options);
      return chromium.launch({ ...options, chromiumSandbox: true }).catch(() => {
        log.warn('the browser cannot use its sandbox on this machine');
        return chromium.launch(options);
      });
    },
  };
}
