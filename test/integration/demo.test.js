import { expect, test } from 'vitest';
import { startBidmine } from '../support/cli.js';

test("the demo prints records and a working dashboard, and leaves the user's database alone", async () => {
  const demo = startBidmine(['demo'], { DATABASE_URL: 'postgres://127.0.0.1:1/not-to-be-touched' });
  const [, dashboard] = await demo.waitFor(/Dashboard: (\S+)/);
  expect(demo.stdout).toMatch(/6\d new notices[^]*The newest records:\s+\d{4}-\d\d-\d\d +\w+ +#\d+ +\p{Script=Han}/u);
  expect((await (await fetch(`${dashboard}api/notices`)).json()).notices).not.toEqual([]);
  expect((await demo.stop('SIGINT')).status).toBe(0);
});
