import { filterQuery, parseFilter, periodBounds, regionPrefixes } from '@bidmine/core/search';
import { describe, expect, test } from 'vitest';

describe('a filter as people type it', () => {
  test.each([
    ['minAmount', '50万', 500_000],
    ['minAmount', '５０ 万元', 500_000],
    ['minAmount', '￥1,200,000.50', 1_200_000.5],
    ['minAmount', '五十万', 500_000],
    ['maxAmount', '1.2亿', 120_000_000],
    ['maxAmount', '80W', 800_000],
    ['maxAmount', 0, 0],
    ['since', '2026/1/5', '2026-01-05'],
    ['since', '２０２６年１月５日', '2026-01-05'],
    ['since', '2026.01.05', '2026-01-05'],
    ['since', '20260105', '2026-01-05'],
    ['until', '2026年2月', '2026-02'],
    ['until', '2026', '2026'],
    ['since', '昨天', '1d'],
    ['since', '7 days', '7d'],
    ['type', '招标公告，Award、废标', ['tender', 'award', 'termination']],
    ['type', ['中标', '成交'], ['award']],
    ['category', '货物 WORKS', ['goods', 'works']],
    ['site', 'https://WWW.Bids.example:8080/list', ['bids.example:8080']],
    ['open', 'on', true],
    ['q', ['ＣＴ', '医院'], 'CT 医院'],
  ])('%s %j is %j', (name, typed, value) => {
    const filter = parseFilter({ [name]: typed });
    expect(filter).toEqual({ [name]: value });
    expect(parseFilter(JSON.parse(JSON.stringify(filter)))).toEqual(filter);
    expect(parseFilter(Object.fromEntries(filterQuery(filter)))).toEqual(filter);
  });

  test('a minus excludes a word, but not inside one', () => {
    expect(parseFilter({ q: '医院 ZB-1 -维保', exclude: '家具' })).toEqual({ q: '医院 ZB-1', exclude: '家具 维保' });
  });

  test('an empty field is no filter', () => {
    expect(parseFilter({ q: ' ', type: '', region: ',', since: null, minAmount: [], open: 'false' })).toEqual({});
  });

  test.each([
    [{ minAmount: 'lots' }, 'minAmount'],
    [{ minAmount: '-5' }, 'minAmount'],
    [{ minAmount: '1,5' }, 'minAmount'],
    [{ minAmount: '9'.repeat(400) }, 'minAmount'],
    [{ minAmount: ['1', '2'] }, 'minAmount'],
    [{ minAmount: '2万', maxAmount: '1万' }, 'minAmount'],
    [{ since: '01/02/2026' }, 'since'],
    [{ since: '2026-02-01', until: '2026-01' }, 'since'],
    [{ until: '2026-02-30' }, 'until'],
    [{ until: '2026-13' }, 'until'],
    [{ type: 'tender,auction' }, 'type'],
    [{ region: '火星' }, 'region'],
    [{ open: 'maybe' }, 'open'],
    [{ q: '%%' }, 'q'],
    [{ any: '词'.repeat(501) }, 'any'],
    [{ buyr: '某局' }, 'buyr'],
  ])('%j is refused by name', (input, name) => {
    expect(() => parseFilter(input)).toThrow(`bad filter ${name}: `);
  });
});

test.each([
  ['浙江', ['33']],
  ['浙江省杭州市', ['3301']],
  ['广西南宁', ['4501']],
  ['吉林', ['22']],
  ['吉林市', ['2202']],
  ['朝阳区', ['110105', '220104']],
  ['北京朝阳', ['110105']],
  ['330100', ['3301']],
  ['浙江苏州', []],
  ['99', []],
])('the region %s is %j', (typed, prefixes) => {
  expect(regionPrefixes(typed)).toEqual(prefixes);
});

test.each([
  ['2026', '2025-12-31T16', '2026-12-31T16'],
  ['2026-02', '2026-01-31T16', '2026-02-28T16'],
  ['2026-01-05', '2026-01-04T16', '2026-01-05T16'],
  ['0d', '2026-03-01T16', '2026-03-02T16'],
])('the period %s is reckoned in China time', (period, start, end) => {
  expect(periodBounds(period, Date.parse('2026-03-01T17:00Z'))).toEqual({
    start: new Date(`${start}:00Z`),
    end: new Date(`${end}:00Z`),
  });
});
