import { describe, expect, it } from 'vitest';
import { voteByRules } from '../../../../src/main/debate/bull-bear/rule-jurors';
import { fitPrompts } from '../../../../src/main/debate/prompt/fit';
import { createChecker } from '../../../../src/main/dossier/check/check-text';
import { describeBaseRate } from '../../../../src/shared/dossier/base-rate';
import { generatedCandles, toCsv } from '../../../support/generated-candles';
import { stories, withHeadlines } from '../../../support/headline-file';
import { promptsOf, replayOn } from '../../../support/replays';
import { TEXTBOOK_RULES } from '../../../support/textbook';
import { asFile, debateToEnd, testCore, untilEnded } from '../../../support/test-core';

const rising = (count: number, start: string) => ({
  symbol: 'ACME/USDT',
  format: 'bull-bear',
  file: asFile(
    'prices.csv',
    toCsv(generatedCandles({ count, start, drift: (at) => (at > count - 40 ? 0.008 : 0) })),
  ),
});
const LONG = rising(1200, '2020-01-01');
const pointsOf = ({ rounds }) =>
  rounds.flatMap(({ statements }) => statements.flatMap(({ points }) => points));
const UPTREND = 'signal.stackedAverages up: the uptrend';

describe('a debate', () => {
  it('gives every leaning point what followed it, and keeps that in the verdict, the log and a plain export', async () => {
    const core = testCore();
    const session = await debateToEnd(core, { ...LONG, devil: true });
    const own = session.dossier.baseRates[UPTREND];
    expect(own.count).toMatchObject({ horizonDays: 7 });
    expect(own.count.pool).toBeUndefined();
    expect(pointsOf(session).map(({ baseRate }) => baseRate)).toContainEqual(own);
    for (const point of [...pointsOf(session), ...session.challenge.points, session.verdict.summary[0]]) {
      expect(point.baseRate).toBeDefined();
      expect(point.text).not.toContain('cases');
    }
    expect(session.jury[0].reason.baseRate).toBeDefined();
    expect(core.log.read(session.id).dossier.baseRates).toEqual(session.dossier.baseRates);

    const exported = (to) => core.exports.session(session.id, to).text;
    for (const to of ['html', 'md']) expect(exported(to)).toContain(describeBaseRate(own));
    expect(exported('json')).toContain(UPTREND);
  });

  it('turns to the pool where the history is short, but not before 2022', async () => {
    const rateOn = async (start) =>
      (await debateToEnd(testCore(), rising(200, start))).dossier.baseRates[UPTREND];
    expect((await rateOn('2023-01-01')).count.pool).toMatchObject({ market: 'crypto', lastYear: 2021 });
    const early = await rateOn('2021-01-01');
    expect([early.finding, early.count.pool]).toEqual(['too-few', undefined]);
  });

  it("counts the textbook's risk juror too", async () => {
    const { dossier } = await debateToEnd(testCore(), { ...LONG, rules: 'textbook' });
    const { vote, reason } = voteByRules('juror-risk', dossier, TEXTBOOK_RULES);
    expect(vote).toBe('bull');
    expect(reason.baseRate.count.cases).toBeGreaterThan(30);
  });

  it('calls the headlines untested, and says nothing of a remark', async () => {
    const session = await debateToEnd(
      testCore(),
      withHeadlines(stories(9, 'beats forecasts and raises its outlook')),
    );
    const { points } = session.rounds[0].statements.find(({ agent }) => agent === 'news');
    expect(points[0].baseRate).toEqual({ finding: 'untested', count: null });
    expect(points.at(-1).contribution).toBe(0);
    expect(points.at(-1).baseRate).toBeUndefined();
  });

  it("counts nothing for a backtest's decision", async () => {
    const { session } = await (await replayOn(testCore(), LONG)).open(1100, { factsOnly: true });
    expect(session.dossier.baseRates).toBeUndefined();
  });

  it('shows no count in a what-if for a reading that the change brought about', async () => {
    const core = testCore();
    const { id } = await debateToEnd(core, LONG);
    const { whatIfs } = core.followUps;
    const crashed = await untilEnded(core, whatIfs.start(await whatIfs.prepare({ id, move: -60 })));
    const fall = pointsOf(crashed).find(({ text }) => text.startsWith('The price is down'));
    expect(fall.baseRate).toEqual({ finding: 'untested', count: null });
  });
});

describe('a model', () => {
  it.each(['bull-bear', 'war-room'])('is told the base rates in a %s', async (format) => {
    const { session } = await (await replayOn(testCore(), { ...LONG, format })).open(1199);
    const told = Object.values(session.dossier.baseRates)
      .filter(({ finding }) => finding !== 'too-few')
      .map(({ count: { cases, higher } }) => `${Math.round((100 * higher) / cases)}% of ${cases} cases`);
    const prompts = promptsOf(session).join();
    expect(told).not.toEqual([]);
    for (const line of told) expect(prompts).toContain(line);
  });

  it('loses them before anything else', () => {
    const users = (extra: string[]) =>
      fitPrompts('', ['long', 'short'], (detail, rates) => [detail, ...rates], extra).map(({ user }) => user);
    expect(users(['rates'])).toEqual(['long\nrates', 'long', 'short']);
    expect(users(['rates '.repeat(4000)])).toEqual(['long', 'short']);
  });
});

describe('the figure check', () => {
  const pool = { market: 'stock', assets: 30, lastYear: 2021, worth: 640 };
  const baseRates = {
    own: { finding: 'nothing', count: { horizonDays: 30, cases: 212, higher: 114, usual: 0.55 } },
    pooled: { finding: 'nothing', count: { horizonDays: 30, cases: 4120, higher: 2513, usual: 0.58, pool } },
  };
  const fact = {
    id: 'change.30d',
    label: '30-day change',
    value: 48,
    unit: '%',
    scale: 'percent',
    kind: 'indicator',
  };
  const check = (text: string) =>
    createChecker({ facts: [fact], instrument: { symbol: 'ACME', name: null }, baseRates })({
      text,
      facts: ['change.30d'],
    }).check;

  it.each([
    [
      'The price is up 48% in 30 days, but was higher after that in 54% of 212 cases, usually 55%.',
      'verified',
    ],
    ['The price is up 48% in 30 days. Historically it rose 54% of the time.', 'verified'],
    ['It rose in 61% of 4,120 cases across 30 stocks up to 2021, against 58%.', 'verified'],
    ['Danach stieg der Kurs in 54 % von 212 Fällen.', 'verified'],
    ['The price is up 54% in 30 days.', 'contradicted'],
    ['The price is up 58% in 30 days.', 'contradicted'],
  ])('takes "%s" as %s', (text, result) => expect(check(text)).toBe(result));

  it('still marks a rate that is misquoted', () => {
    expect(['contradicted', 'unsupported']).toContain(check('It was higher in 74% of 212 cases.'));
  });
});
