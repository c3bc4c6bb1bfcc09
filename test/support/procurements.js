import fc from 'fast-check';

const dayOfYear = (number) => new Date(Date.UTC(2025, 0, number)).toISOString().slice(0, 10);
const sometimes = (arbitrary) => fc.option(arbitrary, { freq: 4 });
const day = fc.constantFrom(1, 2, 2, 9, 30, 31, 200, 420).map(dayOfYear);

/** Notices drawn from so few names, numbers and days that they keep running into one another. */
export const tangledNotices = fc
  .array(
    fc.record({
      host: fc.constantFrom('one.example', 'two.example'),
      noticeType: fc.constantFrom('intent', 'tender', 'tender', 'change', 'candidates', 'award', 'termination'),
      title: fc.constantFrom('书架采购公告', '书架采购（二次）公告', '书架采购第一标段公告', '书架采购包2公告'),
      projectName: sometimes(fc.constantFrom('书架采购', '书架采购', '青岚县图书馆书架采购', '路灯维修')),
      projectNumber: fc.constantFrom(null, '无', 'QL-2025-001', 'QL-2025-001', 'QL-2025-002'),
      buyer: sometimes(fc.constantFrom('青岚县图书馆', '青岚县图书馆', '白鹭镇人民政府')),
      publishedAt: sometimes(day),
      bidDeadline: sometimes(day),
      awardAmount: fc.constantFrom(null, null, 90_000),
      body: fc.constantFrom('', '', '', '同一篇正文'.repeat(30)),
    }),
    { minLength: 2, maxLength: 10, size: 'max' },
  )
  .map((notices) => notices.map((notice, index) => ({ ...notice, url: `https://${notice.host}/${index}` })));

export const shuffled = (items) => fc.shuffledSubarray(items, { minLength: items.length });
