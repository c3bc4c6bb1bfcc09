import { once } from 'node:events';
import { notifierForPages, startDeliveries } from '@bidmine/notifier';
import type { Service } from '@bidmine/runtime';
import type { Deployment } from '@bidmine/queue';
import type { Logger } from 'pino';
import type { ServicePart, ServeOptions } from './commands/serve.ts';
import { startHeartbeat } from './heartbeat.ts';
import { printLine } from './output.ts';
import { stopSignal } from './stop-signal.ts';
import { withDeployment } from './with-deployment.ts';

const runs = ({ only }: ServeOptions, part: ServicePart) => only?.includes(part) ?? true;
const webOptions = ({ host, port }: ServeOptions) => ({
  host,
  port,
  password: process.env.BIDMINE_PASSWORD || undefined,
});

/** Runs the chosen parts until Ctrl-C or SIGTERM. Each is loaded only if it runs, which keeps a worker small. */
export async function serve(deployment: Deployment, log: Logger, options: ServeOptions): Promise<void> {
  const stopping = stopSignal();
  const services: Service[] = [];
  await deployment.queues.ready();
  try {
    let url: string | undefined;
    // The web part goes first, so that a port in use is reported before any work starts.
    if (runs(options, 'web')) {
      const { startWeb } = await import('@bidmine/web');
      const web = await startWeb(deployment, notifierForPages(deployment.pool), log, webOptions(options));
      services.push(web);
      url = web.url.replace(/\/$/, '');
    }
    if (runs(options, 'extractor')) {
      services.push(await (await import('@bidmine/extractor')).startExtractor(deployment, log));
      services.push(startDeliveries(deployment, log));
    }
    if (runs(options, 'crawler')) {
      services.push(await (await import('@bidmine/crawler')).startCrawler(deployment, log, { scheduled: true }));
    }
    if (deployment.embedded) services.push((await import('./daily-backups.ts')).startDailyBackups(deployment, log));
    services.push(startHeartbeat(deployment));
    log.info({ parts: options.only?.join() ?? 'all', url }, 'bidmine is running');
    if (url) await printLine(`Dashboard: ${url}/\nQueues:    ${url}/queues`);
    if (!stopping.aborted) await once(stopping, 'abort');
  } finally {
    await Promise.all(services.map((service) => service.stop()));
  }
}

export async function serveCommand(options: ServeOptions): Promise<void> {
  stopSignal();
  await withDeployment((deployment, log) => serve(deployment, log, options));
}
