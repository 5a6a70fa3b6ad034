import { describe, expect, it } from 'vitest';
import { readBallot, readStatement } from '../../src/main/debate/bull-bear/turns';
import { previewOf } from '../../src/main/debate/prompt/preview';
import { readVote } from '../../src/main/debate/war-room/turns';
import { createChecker } from '../../src/main/dossier/check/check-text';
import { answerSoFar, judge } from '../../src/main/models/replies/judge';
import { instantOf, readDate } from '../../src/main/sources/files/table/dates';
import { readNumber } from '../../src/main/sources/files/table/numbers';
import { readSymbol } from '../../src/main/sources/markets/spelling';
import { readSymbols } from '../../src/main/features/watch/symbol-list';
import { checkedTextSchema } from '../../src/shared/debate/statement';
import { wideDossier } from '../main/dossier/check/measure/wide-dossier';
import { debateToEnd, onGenerated, testCore } from '../support/test-core';
import { PATIENCE, expectSound, slipsIn } from './fuzzing';

describe('text with slips in it', PATIENCE, () => {
  it.each(['dmy', 'mdy', 'ymd'] as const)('as a date in %s order', (order) =>
    expectSound(
      slipsIn(
        '2024-03-14T09:30:00+05:30',
        '03/04/24 9:30 PM EST',
        '14 Mar 2024',
        '20240314',
        '1710408600',
        '45365.5',
      ),
      300,
      (cell) => readDate(cell, order),
      (stamp) => expect(new Date(instantOf(stamp)).toISOString()).toMatch(/^\d{4}-/),
    ),
  );

  it.each(['point', 'comma'] as const)('as a number with a decimal %s', (mark) =>
    expectSound(
      slipsIn('1,234.50', '1.234,50 €', '($12.30)', '1.5e-7', '12,5K', "1'234", '12-', '42'),
      400,
      (cell) => readNumber(cell, mark),
      (digits) => {
        expect(digits).toMatch(/^-?\d+(\.\d+)?$/);
        expect(Number.isFinite(Number(digits))).toBe(true);
        expect(readNumber(digits, 'point')).toBe(digits);
      },
    ),
  );

  it('as a symbol', () =>
    expectSound(
      slipsIn(
        'AAPL',
        '$brk.b',
        'btc-usd',
        'ETH/USDT:USDT',
        '700.HK',
        '^GSPC',
        'EUR/USD',
        'M&M.NS',
        'SOLUSDT',
      ),
      400,
      (typed) => readSymbol(typed),
      ({ symbol }) => expect(symbol).toMatch(/^[^\s\p{Cc}a-z?#\\"]{1,60}$/u),
    ));

  it('as a pasted watchlist', () =>
    expectSound(
      slipsIn(
        '###Tech,NASDAQ:AAPL,BINANCE:BTCUSDT\nBTC / USD # coin',
        'Name;Symbol\n"Oak, Inc";OAK\nElm;LSE:ELM',
      ),
      200,
      readSymbols,
      (wanted) => {
        expect(wanted.filter(({ symbol }) => !symbol.trim())).toEqual([]);
        expect(new Set(wanted.map(({ text }) => text)).size).toBe(wanted.length);
      },
    ));

  it("as a model's reply", () => {
    const fields = {
      thesis: 'Up.',
      wrongIf: 'Down.',
      reason: 'Trend.',
      confidenceReason: 'Mixed.',
      facts: ['rsi.14'],
    };
    const points = [{ facts: ['rsi.14'], claim: 'RSI is 60.', why: 'Momentum.' }];
    const reply = (vote: string) =>
      JSON.stringify({ ...fields, points, vote, confidence: 0.7, position: 40 }, null, 1);
    const readers: ((json: unknown) => any)[] = [(json) => readStatement(json, 'bull'), readBallot, readVote];
    return expectSound(
      slipsIn(reply('BUY'), `<think>{a}</think>Here:\n\`\`\`json\n${reply('bull')}\n\`\`\``),
      200,
      (text) => {
        previewOf(answerSoFar(text));
        const valid = readers
          .map((read) => judge({ text, ending: 'stop' }, read))
          .filter((each) => each.valid);
        return valid.length > 0 ? valid.map((each) => each.reply) : null;
      },
      (replies) => {
        const unsound = replies.filter(
          ({ confidence = 0, position = 0 }) =>
            !(confidence >= 0 && confidence <= 1 && position >= 0 && position <= 100),
        );
        expect(unsound).toEqual([]);
      },
    );
  });

  it('as a claim for the figure check', () => {
    const check = createChecker(wideDossier(8));
    return expectSound(
      slipsIn(
        'RSI is 61.8, and the close of $1,234.50 is 3.2% above the EMA-20 at 1.19k.',
        'Volume ran 1.5x its mean 7 bars ago; support at 90-95 holds, with VaR of -2.3% and a P/E near 30.',
      ),
      150,
      (text) => checkedTextSchema.parse(check({ text, facts: ['rsi.14', 'price.close'] })),
      ({ marks }, text) => {
        expect(
          marks.filter(({ start, end }, at) => start < (marks[at - 1]?.end ?? 0) || end > text.length),
        ).toEqual([]);
        expect(marks.map(({ truth }) => truth).join()).not.toMatch(/NaN|∞|undefined/);
      },
    );
  });

  it('as a search of the sessions', async () => {
    const core = testCore();
    const { id } = await debateToEnd(core, onGenerated('OAK'));
    await expectSound(
      slipsIn('OAK "the close" EMA-20', 'supp* OR (trend) NOT words:x', '삼성전자는 支持 12.5%'),
      200,
      (text) => core.library.page({ text, limit: 10 }),
      (page) => expect([[], [id]]).toContainEqual(page.items.map((row) => row.id)),
    );
  });
});
