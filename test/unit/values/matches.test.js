import { matchesIn } from '@bidmine/core/text';
import fc from 'fast-check';
import { expect, test } from 'vitest';

test.each([/a+/g, /a*/gu, /(?<=标)(\d)?/gu, /^/gmu])('the matches of %s are those of matchAll', (pattern) => {
  const text = fc.string({ unit: fc.constantFrom('a', '标', '7', '\n', '𠮷') });
  fc.assert(
    fc.property(text, (each) => {
      expect(matchesIn(each, pattern)).toEqual([...each.matchAll(pattern)]);
    }),
    { seed: 1 },
  );
});
