import { fileURLToPath } from 'node:url';

// This file and the bundle in apps/cli/dist both sit three folders below the root.
const root = new URL('../../../', import.meta.url);

/** The location of a file shipped with bidmine, given its path from the project's root. */
export const installPath = (path: string): string => fileURLToPath(new URL(path, root));
