import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { compose, unlinked } from '../../../../../src/main/features/watch/delivery/compose';
import { SERVICES, SYSTEM_TEXT } from '../../../../../src/main/features/watch/delivery/services';

const queued = (title: string, body: string) => ({
  id: 1,
  alertId: 1,
  symbol: 'X',
  title,
  body,
  sessionId: null,
  queuedAt: 0,
});

it('keeps any text within every limit, with no mention or control character', () => {
  const piece = fc.oneof(
    fc.constantFrom('@', '<', '!here', '\u200b', '\u202e', '*', '&', ' ', '\r\n'),
    fc.string({ unit: 'binary' }),
  );
  const text = fc.tuple(fc.array(piece), fc.nat(60)).map(([pieces, times]) => pieces.join('').repeat(times));
  const rules = fc.constantFrom(SYSTEM_TEXT, ...Object.values(SERVICES));
  const alerts = fc.array(
    fc.tuple(text, text).map((parts) => queued(...parts)),
    { minLength: 1, maxLength: 4 },
  );
  fc.assert(
    fc.property(alerts, rules, (some, rule) => {
      const { title, body } = compose(some, rule, 0);
      const sizeOf = rule.sizeOf ?? ((written) => written.length);
      expect(sizeOf(title)).toBeLessThanOrEqual(rule.titleLimit);
      expect(sizeOf(body)).toBeLessThanOrEqual(rule.bodyLimit);
      expect(`${title} ${body.replaceAll('\n', ' ')}`).not.toMatch(/[@<][\w!]|[\p{Cc}\u202e]/u);
    }),
    { seed: 7, numRuns: 150 },
  );
});

it('never cuts a figure in two', () => {
  const rules = { escape: String, titleLimit: 14, bodyLimit: 14 };
  expect(compose([queued('Fell to 64,250.50', 'Stop at 61,000')], rules, 0)).toEqual({
    title: 'Fell to …',
    body: 'Stop at 61,000',
  });
});

it('leaves figures, times and pairs as they are', () => {
  const text = 'BTC/USDT -9.1% to $18,541.20 at 14:30:00; RSI < 25';
  expect(unlinked(text)).toBe(text);
  expect(SYSTEM_TEXT.escape('S&P <b>up</b> &lt;')).toBe('S&P ＜b>up＜/b> ＆lt;');
});
