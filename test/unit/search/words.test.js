import {
  foldForSearch,
  searchDocument,
  snippetOf,
  splitAtMatches,
  splitWords,
  wordKeys,
  wordPattern,
} from '@bidmine/core/search';
import fc from 'fast-check';
import { expect, test } from 'vitest';

test.each([
  ['医院', '某县人民医院', true],
  ['桥', '某大桥维修', true],
  ['海南', '上海、南京', false],
  ['海南', '上海 南京', false],
  ['采购人', '采 购 人：某局', true],
  ['采购人', '采\u200b购人', true],
  ['ct', '64排ＣＴ机', true],
  ['CT机', '64排 CT 机', true],
  ['ct', 'the project', false],
  ['ZB-2026-1', '编号：zb－2026－1。', true],
  ['ZB2026', 'ZB2026-001', true],
  ['ZB-2026-1', 'ZB-2026-10', false],
  ['某采[2026]7号', '某采〔2026〕7号', true],
  ['𠮷田', '𠮷田公司', true],
])('%s in %s: %s', (word, text, expected) => {
  expect(foldForSearch(text).includes(foldForSearch(word))).toBe(expected);
});

test('words are parted by spaces and commas, except within quotes', () => {
  expect(splitWords('医院，CT、"red hat" “a b” -- 医院')).toEqual(['医院', 'CT', 'red hat', 'a b']);
});

test('the index never loses a word that the text holds', () => {
  const characters = fc.array(fc.constantFrom(...Array.from('招标准采购人桥𠮷aBé1２ -，\n\t')), { maxLength: 30 });
  const property = fc.property(characters, fc.nat(20), fc.nat(8), (text, start, length) => {
    const word = foldForSearch(text.slice(start, start + length).join(''));
    const entry = searchDocument({}, text.join(''));
    fc.pre(word !== '' && entry.text.includes(word));
    const keys = wordKeys(word, 'text');
    expect(keys).not.toEqual([]);
    expect([...entry.keys]).toEqual(expect.arrayContaining(keys));
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test('a rare phrase of stock characters has a key that its halves lack', () => {
  const { keys } = searchDocument({}, '公开招标，招标人');
  expect([...keys]).toEqual(expect.arrayContaining(wordKeys('公开招标人', 'text', { onlyTriples: true })));
  expect([...keys]).not.toEqual(expect.arrayContaining(wordKeys('公开招标人', 'text')));
});

test.each([
  ['包2：锅炉维修', '锅炉', true],
  ['简要规格描述：新设箱变，敷设电缆', '电缆', true],
  ['采购内容：课桌，含运输、安装及培训', '培训', false],
  ['采购内容：教师培训', '培训', true],
  ['采购内容：课桌。提供监理服务的供应商，不得参加', '监理', false],
  ['地址：软件园8号', '软件', false],
])('%s buys %s: %s', (body, word, expected) => {
  expect(searchDocument({}, body).subject.includes(word)).toBe(expected);
});

test('matches are marked as the text writes them', () => {
  const pattern = wordPattern({ q: 'ct 医院 zb-7', any: '人民医院 (.*)x' });
  expect(splitAtMatches('人民医院ＣＴ project ZB－7', pattern)).toEqual([
    '',
    '人民医院',
    '',
    'ＣＴ',
    ' project ',
    'ZB－7',
    '',
  ]);
});

test('a snippet shows the first match after the title', () => {
  const body = `电梯公告\n${'前'.repeat(100)}\n更换电梯${'后'.repeat(100)}`;
  expect(snippetOf(body, '电梯公告', wordPattern({ q: '电梯' }))).toMatch(/^…前+ 更换电梯后+…$/);
  expect(snippetOf(body, '电梯公告', wordPattern({ q: '公告' }))).toBeNull();
});
