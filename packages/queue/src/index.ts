export { loadBullMQ } from './backend.ts';
export type { Deployment } from './deployment.ts';
export { dispatchExtraction, dispatchPages, resendLostPages } from './dispatch.ts';
export { dropMendedFailures } from './mended-failures.ts';
export { postgresBackend } from './postgres-backend.ts';
export { openQueues, type PageJob, type Queues } from './queues.ts';
export { redisBackend } from './redis-backend.ts';
export { createTreeShelf } from './tree-shelf.ts';
