import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

// For a global install from git, npm runs this in a clone where it has installed nothing.
if (!existsSync('node_modules/esbuild')) {
  execSync('npm ci --ignore-scripts --include=dev --global=false --location=project --install-links=false', {
    stdio: 'inherit',
  });
}
await import('./build.js');
