import { daysLeft, roughYuan } from '@bidmine/core/display';
import { expect, test } from 'vitest';

test.each([
  [9800, '9,800元', '¥9,800'],
  [1_285_000, '128.5万元', '¥1.29M'],
  [230_000_000, '2.3亿元', '¥230M'],
])('%d yuan at a glance', (yuan, chinese, english) => {
  expect([roughYuan(yuan, 'zh'), roughYuan(yuan, 'en')]).toEqual([chinese, english]);
});

test.each([
  ['2026-03-02', 0],
  ['2026-03-01', null],
  ['2026-03-02T00:30:00+08:00', null],
  ['2026-03-02T09:30:00+08:00', 0],
  ['2026-03-03T00:10:00+08:00', 1],
])('days left until %s, at one in the morning in China', (deadline, days) => {
  expect(daysLeft(deadline, new Date('2026-03-01T17:00Z'))).toBe(days);
});
