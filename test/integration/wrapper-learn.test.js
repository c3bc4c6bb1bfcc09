import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { jsonLines, runBidmine } from '../support/cli.js';
import { temporaryFolder } from '../support/environment.js';

function workshop(lines) {
  const cwd = temporaryFolder();
  const write = (name, text) => writeFileSync(join(cwd, name), text);
  for (const [name, price] of Object.entries({ lamp: 89, desk: 420, stool: 35 })) {
    write(`${name}.html`, `<h1>Oak ${name}</h1><p>Price: ¥${price}</p>`);
  }
  write('examples.jsonl', lines);
  const run = (...args) => runBidmine(args, {}, { cwd });
  return { cwd, write, run, learn: () => run('wrapper', 'learn', 'examples.jsonl', '--out', 'shop.json') };
}

const LAMP = '{"file": "lamp.html", "fields": {"name": ["Oak lamp"], "price": [89]}}';

test('a wrapper is learnt from examples saved with a BOM, CRLF and empty lines, and then applied', async () => {
  const { run, learn } = workshop(
    `\uFEFF${LAMP}\r\n\r\n{"file": "desk.html", "fields": {"name": "Oak desk", "price": "420"}}\r\n`,
  );
  expect(await learn()).toMatchObject({
    status: 0,
    stderr: 'name   1 rule covers 2 of 2 examples\nprice  1 rule covers 2 of 2 examples\n',
  });
  expect(jsonLines((await run('extract', '--wrapper', 'shop.json', 'stool.html')).stdout)).toEqual([
    { source: 'stool.html', fields: { name: ['Oak stool'], price: ['35'] } },
  ]);
});

test.each([
  ['{"file": "desk.html", "fields": {"price": ["421"]}}', 'line 2 (desk.html), field price: "421" is not in the page'],
  ['{"file": "gone.html", "fields": {"price": ["1"]}}', 'line 2 (gone.html): there is no such file'],
])('a bad example leaves the earlier wrapper as it was: %s', async (line, message) => {
  const { cwd, write, learn } = workshop(`${LAMP}\n${line}`);
  write('shop.json', 'earlier');
  expect(await learn()).toMatchObject({ status: 1, stderr: expect.stringContaining(`examples.jsonl, ${message}`) });
  expect(readFileSync(join(cwd, 'shop.json'), 'utf8')).toBe('earlier');
  expect(readdirSync(cwd)).toHaveLength(5);
});
