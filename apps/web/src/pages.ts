import { installPath } from '@bidmine/core/install-path';
import type { Deployment } from '@bidmine/queue';
import formBody from '@fastify/formbody';
import staticFiles from '@fastify/static';
import type { FastifyInstance } from 'fastify';
import type { Door } from './access/door.ts';
import { ASSETS_PATH } from './access/rules.ts';
import type { Notifier } from './notifier.ts';
import { addAccountPage } from './pages/account.tsx';
import { addAttachmentPage } from './pages/attachment.tsx';
import { addCataloguePage } from './pages/catalogue.tsx';
import { addComparePage } from './pages/compare.tsx';
import { addDictionaryPage } from './pages/dictionary.tsx';
import { addDoubtsPage } from './pages/doubts.tsx';
import { addWatchForms } from './pages/edit-watch.tsx';
import { addExportPage } from './pages/export.tsx';
import { addLeadsPage } from './pages/leads.tsx';
import { addNoticePage } from './pages/notice.tsx';
import { addOrganisationPages } from './pages/organisation.tsx';
import { addOrganisationsPage } from './pages/organisations.tsx';
import { addOutlookPages } from './pages/outlook.tsx';
import { addProjectPage } from './pages/project.tsx';
import { addPeoplePage } from './pages/people.tsx';
import { addSearchPage } from './pages/search.tsx';
import { addSignInPage } from './pages/sign-in.tsx';
import { addSitePage } from './pages/site.tsx';
import { addSiteUpkeepPages } from './pages/site-upkeep.tsx';
import { addSitesPage } from './pages/sites.tsx';
import { addTodayPage } from './pages/today.tsx';
import { addTrendsPage } from './pages/trends.tsx';
import { addWatchesPage } from './pages/watches.tsx';

export async function addWebPages(
  app: FastifyInstance,
  deployment: Deployment,
  notifier: Notifier,
  door: Door,
): Promise<void> {
  const { pool } = deployment;
  await app.register(formBody);
  await app.register(staticFiles, { root: installPath('apps/web/public'), prefix: ASSETS_PATH });
  addSignInPage(app, pool, door);
  addAccountPage(app, pool, door);
  addPeoplePage(app, pool, door);
  addTodayPage(app, pool, notifier);
  addLeadsPage(app, pool, notifier);
  addSearchPage(app, pool);
  addExportPage(app);
  await addComparePage(app, pool);
  addNoticePage(app, pool);
  addAttachmentPage(app, pool);
  addProjectPage(app, pool);
  addOrganisationsPage(app, pool);
  addOrganisationPages(app, pool);
  addOutlookPages(app, deployment);
  addTrendsPage(app, deployment);
  addWatchesPage(app, pool, notifier);
  addWatchForms(app, pool, notifier);
  addSitesPage(app, deployment);
  addCataloguePage(app, pool);
  addSitePage(app, pool);
  addSiteUpkeepPages(app, pool);
  addDoubtsPage(app, pool);
  addDictionaryPage(app, pool);
}
