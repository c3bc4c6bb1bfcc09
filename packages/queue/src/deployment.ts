import type { Connection } from '@bidmine/store/connection';
import type { Queues } from './queues.ts';
import type { TreeShelf } from './tree-shelf.ts';

/** What every part of bidmine works on: one database, and the queues that belong to it. */
export interface Deployment extends Connection {
  queues: Queues;
  trees: TreeShelf;
  snapshotDays?: number;
  backupFolder: string;
}
