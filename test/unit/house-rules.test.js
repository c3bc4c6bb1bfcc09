import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';

const { dependencies, devDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
const { packages } = JSON.parse(readFileSync('package-lock.json', 'utf8'));

test('every dependency is pinned to its locked version', () => {
  for (const [name, version] of Object.entries({ ...dependencies, ...devDependencies }))
    expect(version, name).toBe(packages[`node_modules/${name}`].version);
});

test('no two files export one name, but for a wording in each language', () => {
  const files = ['apps', 'packages']
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((path) => join(folder, path)))
    .filter((path) => /\.tsx?$/.test(path) && !/node_modules|language.zh/.test(path));
  const names = files.flatMap(
    (path) =>
      readFileSync(path, 'utf8').match(
        /(?<=^export (?:async )?(?:function\*?|const|class|interface|type) )[A-Za-z]\w*/gm,
      ) ?? [],
  );
  expect(names.length).toBeGreaterThan(files.length);
  expect(names.filter((name, at) => names.indexOf(name) !== at)).toEqual([]);
});
