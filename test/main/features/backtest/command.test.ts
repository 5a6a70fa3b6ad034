import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { describe, expect, it, onTestFinished } from 'vitest';
import { DAY_MS, isoDate } from '../../../../src/shared/time';
import { commandLine } from '../../../support/cli';
import { toCsv } from '../../../support/generated-candles';
import { startMarketServer } from '../../../support/market-server';
import { panelReply, startPanel } from '../../../support/scripted-panel';
import { candlesOf } from './support';

describe('rostrum backtest', () => {
  it('gives the verdicts of rostrum debate --as-of, and reopens them once the files are gone', async () => {
    const cli = commandLine();
    const files = {
      'AAA/USDT': cli.write('AAA-USDT.csv', toCsv(candlesOf())),
      BBB: cli.write('BBB.csv', toCsv(candlesOf({ seed: 2, weekdaysOnly: true }))),
    };
    const run = await cli.json(
      'backtest',
      ...Object.values(files),
      '--no-learning',
      '--every',
      '5',
      '--decisions',
    );
    const figure = expect.any(Number);
    expect(run).toMatchObject({
      decisions: 58,
      ...Object.fromEntries(
        ['calls', 'hitRate', 'return', 'sharpe', 'maxDrawdown', 'fees'].map((key) => [key, figure]),
      ),
      baselines: { buyAndHold: { return: figure, sharpe: figure }, alwaysBuy: { hitRate: figure } },
      assets: [{ assetClass: 'crypto' }, { assetClass: 'stock' }],
    });
    for (const [symbol, file] of Object.entries(files)) {
      const row = run.decisionList.findLast(({ asset, verdict }) => asset === symbol && verdict === 'BUY');
      const date = row.asOf.slice(0, 10);
      const debate = await cli.json('debate', symbol, '--prices', file, '--as-of', date);
      expect(debate.verdict).toMatchObject({
        action: 'BUY',
        confidence: row.confidence,
        position: row.position,
      });
      rmSync(file);
      const opened = await cli.json('backtests', 'open', run.id, symbol, date);
      const warnings = expect.arrayContaining(debate.verdict.warnings);
      // The sleeve stands for the cap, a quarter of capital.
      const onSleeve = {
        onSleeve: true,
        shareOfCapital: expect.closeTo(debate.verdict.shareOfCapital * 4, 3),
        sizing: expect.anything(),
        ruling: expect.objectContaining({ result: debate.verdict.ruling.result }),
      };
      expect([opened.verdict, opened.rounds]).toEqual([
        { ...debate.verdict, warnings, ...onSleeve },
        debate.rounds,
      ]);
    }
  });

  it("loads a symbol's prices once, and decides from the cache as an offline debate does", async () => {
    const market = await startMarketServer();
    onTestFinished(market.close);
    const cli = commandLine({ mirror: market.url });
    const from = isoDate(Date.now() - 60 * DAY_MS);
    const run = await cli.json(
      'backtest',
      'eth',
      'NVDA',
      '--from',
      from,
      '--every=9',
      '--no-learning',
      '--decisions',
    );
    expect(run).toMatchObject({
      status: 'done',
      failed: 0,
      skipped: [],
      assets: [{ name: 'ETH/USDT' }, { name: 'NVDA' }],
    });
    for (const symbol of ['ETH/USDT', 'NVDA']) {
      const {
        asOf,
        verdict: action,
        confidence,
        position,
      } = run.decisionList.filter(({ asset }) => asset === symbol)[2];
      const debate = await cli.json(
        'debate',
        symbol,
        '--as-of',
        asOf.slice(0, 10),
        '--capital=200000',
        '--offline',
      );
      expect(debate.verdict).toMatchObject({ action, confidence, position });
    }
  });

  it('gives the same result with one worker and with two, learning included', async () => {
    const cli = commandLine();
    const files = [130, 180, 150].map((count, seed) =>
      cli.write(`S${seed}.csv`, toCsv(candlesOf({ count, seed }))),
    );
    const run = async (workers: string) => {
      const { scorecard, performance, byAsset, decisionList } = await cli.json(
        'backtest',
        ...files,
        '--format=war-room',
        '--decisions',
        `--workers=${workers}`,
      );
      return { scorecard, performance, byAsset, decisionList };
    };
    const one = await run('1');
    expect(one.byAsset.map(({ decisions }) => decisions)).toEqual([71, 121, 91]);
    expect(await run('2')).toEqual(one);
  });

  it('shows a killed run as stopped, and resumes it', async () => {
    const cli = commandLine();
    const thirdCall = Promise.withResolvers<void>();
    let isKilled = false;
    const model = await startPanel({
      reply(body, index) {
        if (index < 2 || isKilled) return panelReply(body);
        thirdCall.resolve();
        return new Promise(() => {});
      },
    });
    const file = cli.write('AAA-USDT.csv', toCsv(candlesOf()));
    const { child } = cli.start('backtest', file, '--every', '100', '--quick', ...model.flags);
    await thirdCall.promise;
    child.kill('SIGKILL');
    await once(child, 'close');
    isKilled = true;

    const [listed] = await cli.json('backtests', 'list');
    expect(listed).toMatchObject({ status: 'stopped', decided: 1, planned: 2 });
    const { code, stdout } = await cli.run('backtests', 'resume', listed.id);
    expect(code).toBe(0);
    expect(stdout).toContain('replayed with a model, which may remember what happened');
    expect(model.prompts().filter((prompt) => prompt.includes('Today is 2023-03-01'))).toHaveLength(2);
  });

  it.each([
    [['prices/AAPL'], 'There is no file at prices/AAPL'],
    [['data/aapl'], 'There is no file at data/aapl'],
    [['AAPL.csv'], 'There is no file at AAPL.csv'],
    [['AAPL', '--from', '1/2/2023'], '--from is not valid'],
  ])('refuses %j', async (args, message) => {
    expect(await commandLine().run('backtest', ...args)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(message),
    });
  });
});
