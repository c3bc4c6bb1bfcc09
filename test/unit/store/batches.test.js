import { setTimeout as sleep } from 'node:timers/promises';
import { AT_ONCE, BATCH_SIZE, inBatches } from '@bidmine/store/batches';
import { expect, test } from 'vitest';

const FOR_EVER = 3_600_000;

function doubler(gathering, running) {
  const batches = [];
  const double = inBatches(gathering, async (keys) => {
    batches.push(keys);
    await running;
    return keys.map((key) => 2 * key);
  });
  return { batches, double };
}

test('a batch starts once calls have stopped coming', async () => {
  const { batches, double } = doubler({ quietMs: 5, longestMs: FOR_EVER });
  expect(await Promise.all([double(1), double(2)])).toEqual([2, 4]);
  expect(batches).toEqual([[1, 2]]);
});

test('calls that keep coming wait only until the batch is full', async () => {
  const { batches, double } = doubler({ quietMs: 20, longestMs: FOR_EVER });
  const calls = [];
  while (batches.length === 0) {
    for (let each = 0; each < BATCH_SIZE / 2; each++) calls.push(double(calls.length));
    await sleep(1);
  }
  expect(await Promise.all(calls)).toEqual(calls.map((_, key) => 2 * key));
  expect(batches[0]).toHaveLength(BATCH_SIZE);
});

test('calls gather for as long as the last batch runs', async () => {
  let end;
  const { batches, double } = doubler(AT_ONCE, new Promise((resolve) => (end = resolve)));
  const calls = [];
  for (const key of [1, 2, 3]) {
    calls.push(double(key));
    await sleep(10);
  }
  end();
  await Promise.all(calls);
  expect(batches).toEqual([[1], [2, 3]]);
});
