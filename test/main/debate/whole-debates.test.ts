import { readFileSync } from 'node:fs';
import { describe, expect, it, onTestFinished } from 'vitest';
import { planExit } from '../../../src/main/debate/constitution/exit-plan';
import { estimateTokens } from '../../../src/main/models';
import { indexFacts } from '../../../src/shared/dossier/dossier';
import { formatValue } from '../../../src/shared/figures';
import { DEFAULT_RULES } from '../../../src/shared/settings/rules';
import { SPECIALISTS } from '../../../src/shared/debate/war-room';
import { commandLine } from '../../support/cli';
import { companyRecordings } from '../../support/company-recordings';
import { startMarketServer } from '../../support/market-server';
import { startPanel } from '../../support/scripted-panel';
import { socialRecordings } from '../../support/social-recordings';
import { debateToEnd, onGenerated, testCore } from '../../support/test-core';
import { hasTestData, testData } from '../../support/test-data';

async function standIn(options = {}) {
  const server = await startMarketServer(options);
  onTestFinished(server.close);
  return server;
}

const speakers = ({ rounds }) =>
  rounds[0].statements.filter(({ status }) => status === 'spoke').map(({ agent }) => agent);
const unverified = ({ rounds }) =>
  rounds
    .flatMap(({ statements }) => statements.flatMap(({ points }) => points))
    .filter(({ check }) => !['verified', 'no-figure'].includes(check));

it('has all eight vote from the command line', async () => {
  const server = await standIn();
  const cli = commandLine({ mirror: server.url, env: { ROSTRUM_SEC_CONTACT: 'trader@example.com' } });
  const session = await cli.json('debate', 'NVDA');
  expect([session.format, speakers(session), unverified(session)]).toEqual(['war-room', SPECIALISTS, []]);
  expect(new Set(session.dossier.facts.map(({ id }) => id)).size).toBe(session.dossier.facts.length);
  expect(session.dossier.facts.filter(({ knownAt }) => knownAt > session.asOf)).toEqual([]);
});

it('enters a midweek call on weekly bars at the newest daily close', async () => {
  const request = {
    ...onGenerated('BTC/USDT', { start: '2022-01-03', count: 800 }),
    timeframe: '1w' as const,
  };
  const { dossier } = await testCore().debates.research({ ...request, asOf: '2024-02-29' });
  const facts = indexFacts(dossier.facts);
  const [weekly, daily] = [facts.get('price.close'), facts.get('daily.close')];
  expect([weekly.knownAt.slice(0, 10), daily.knownAt.slice(0, 10)]).toEqual(['2024-02-25', '2024-02-29']);
  expect(planExit(1, dossier, DEFAULT_RULES)).toMatchObject({ plan: { entry: daily.value } });
  expect(dossier.analystNote.slice(0, 2)).toEqual([
    expect.stringContaining(`closed at ${formatValue(daily)} USDT`),
    expect.stringContaining(`On 1w bars: last close ${formatValue(weekly)},`),
  ]);
});

it('fits every prompt of eight small models into a small context', async () => {
  const [server, model] = [await standIn(), await startPanel()];
  const session = await debateToEnd(testCore({ mirror: server.url }), { symbol: 'NVDA', ...model.small });
  expect([session.status, session.verdict.panel.final.votes.length]).toEqual(['done', 8]);
  expect(Math.max(...model.prompts().map(estimateTokens))).toBeLessThan(3000);
});

it.each(['500', 'block', 'throttle', 'malformed'])(
  'reaches a thin verdict from a file when every source answers %s',
  async (fault) => {
    const server = await standIn({ faults: { '*': fault } });
    const request = onGenerated('NVDA', { start: '2024-01-01' });
    const { verdict, rounds } = await debateToEnd(
      testCore({ mirror: server.url, now: '2025-07-12T10:00:00Z' }),
      { ...request, asOf: '2025-07-12' },
    );
    expect([speakers({ rounds }), verdict.panel.final.thin]).toEqual([['risk', 'trader'], true]);
    expect(
      rounds[0].statements.filter(
        (statement) => 'reason' in statement && /could not be used/.test(statement.reason),
      ),
    ).toEqual([]);
  },
);

it('lets the seats that do not apply to a coin abstain without thinning the vote', async () => {
  const session = await debateToEnd(testCore({ mirror: (await standIn()).url }), {
    symbol: 'BTC/USDT',
    format: 'war-room',
  });
  expect([speakers(session), session.verdict.panel.final.coverage]).toEqual([
    ['risk', 'trader', 'news', 'macro', 'sentiment'],
    1,
  ]);
});

describe.skipIf(!hasTestData)('on real data', () => {
  it('has all eight vote on the recordings', async () => {
    const { now, env, services } = companyRecordings();
    const recorded = (path) => readFileSync(testData('replies', path), 'utf8');
    const server = await standIn({
      now,
      services: { ...services, ...socialRecordings() },
      replies: {
        'feeds.finance.yahoo.com/rss/2.0/headline': recorded('yahoo-rss/headline-NVDA.xml').replace(
          /(?<=<pubDate>)[^<]+/g,
          new Date(now).toUTCString(),
        ),
      },
    });
    const core = testCore({ mirror: server.url, now, env });
    const session = await debateToEnd(core, { symbol: 'NVDA' });
    expect([speakers(session), unverified(session)]).toEqual([SPECIALISTS, []]);

    const asked = server.requests.length;
    await core.debates.research({ symbol: 'NVDA' });
    expect(server.requests.slice(asked)).toEqual([]);
  });

  it('has three vote on a price file and a headline file, and the rest say why not', async () => {
    const files = ['--prices', testData('prices/NVDA.csv'), '--news', testData('news/NVDA.csv')];
    const session = await commandLine().json('debate', 'NVDA', ...files, '--as-of', '2023-05-26');
    expect(speakers(session)).toEqual(['risk', 'trader', 'news']);
    expect(
      session.rounds[0].statements.filter(
        ({ status, reason }) => status === 'abstained' && reason.length > 20,
      ),
    ).toHaveLength(5);
  });

  it.each([
    ['2024-11-12', 'bull', 'BUY'],
    ['2022-06-15', 'bear', 'SELL'],
    ['2023-08-01', 'sideways', 'HOLD'],
  ])('bull against bear reads Bitcoin on %s as %s', async (date, regime, action) => {
    const session = await commandLine().json(
      'debate',
      'BTC/USDT',
      '--prices',
      testData('prices/BTC-USDT.csv'),
      '--as-of',
      date,
    );
    expect([session.dossier.regime.name, session.verdict.action, unverified(session)]).toEqual([
      regime,
      action,
      [],
    ]);
  });
});
