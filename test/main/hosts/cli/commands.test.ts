import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { describe, expect, it, onTestFinished } from 'vitest';
import { commandLine } from '../../../support/cli';
import { HOSTS, startMarketServer } from '../../../support/market-server';
import { FAULTS } from '../../../support/model-server';
import { panelReply, roleOf, roundOf, startPanel } from '../../../support/scripted-panel';

const [aNumber, aString] = [expect.any(Number), expect.any(String)];

async function withMarkets(options = {}) {
  const server = await startMarketServer(options);
  onTestFinished(server.close);
  return commandLine({ mirror: server.url });
}

it('runs the sample with no set-up, labels it, and gives the notice once', async () => {
  const cli = commandLine();
  const [first, second] = [await cli.run('demo'), await cli.run('demo')];
  expect(first).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/Sample[^]*Round 1, Bull \(rule agent\)[^]*Verdict: /),
  });
  expect([first.stderr, second.stderr]).toEqual([expect.stringContaining('not financial advice'), '']);
});

it('prints the documented JSON, and the same again from the store', async () => {
  const cli = commandLine();
  const data = ['BTC/USDT', '--prices', cli.prices({ drift: 0.01 }), '--as-of', '2023-12-31'];
  const [facts, debate, demo] = [
    await cli.json('facts', ...data),
    await cli.json('debate', ...data),
    await cli.json('demo'),
  ];

  expect(facts).toMatchObject({
    symbol: 'BTC/USDT',
    asOf: '2023-12-31T23:59:59.999Z',
    bars: { count: 365, first: '2023-01-01', last: '2023-12-31' },
  });
  for (const id of 'price.close rsi.14 ema.20 ema.50 macd.line bb.upper bb.lower atr.14 var.1d cvar.1d'.split(
    ' ',
  )) {
    expect(facts.facts).toContainEqual(
      expect.objectContaining({ id, value: aNumber, unit: aString, source: aString, knownAt: aString }),
    );
  }
  expect(facts.missing).toContainEqual({ what: 'Stablecoin flows', why: aString });
  expect(debate).toMatchObject({
    status: 'done',
    format: 'bull-bear',
    symbol: 'BTC/USDT',
    asOf: facts.asOf,
    dossier: facts,
    verdict: { action: 'BUY', consensus: aNumber, position: aNumber, confidence: aNumber },
    usage: { calls: 0, promptTokens: 0, completionTokens: 0, costUsd: 0 },
  });
  expect(debate.rounds[0]).toMatchObject({
    number: 1,
    statements: [{ agent: 'bull', status: 'spoke' }, { agent: 'bear' }],
  });
  expect(debate.rounds[0].statements[0].points[0]).toMatchObject({
    text: aString,
    facts: expect.arrayContaining([aString]),
    check: 'verified',
  });
  expect(await cli.json('sessions', 'show', debate.id)).toEqual(debate);
  expect(await cli.json('sessions', 'list')).toMatchObject([
    { id: demo.id, symbol: 'AAPL' },
    { id: debate.id, symbol: 'BTC/USDT' },
  ]);
});

it.each(['bull-bear', 'war-room'])('shows a stored %s debate as it was first printed', async (format) => {
  const cli = commandLine();
  const { stdout } = await cli.run('demo', '--format', format, '--capital', '25000');
  const lines = (text) => text.split('\n').filter(Boolean).sort();
  expect(lines((await cli.run('sessions', 'show', /Session (\w+)/.exec(stdout)[1])).stdout)).toEqual(
    lines(stdout),
  );
});

it('gives the facts that a short file can, and refuses to debate it', async () => {
  const cli = commandLine();
  const data = ['BTC/USDT', '--prices', cli.prices({ count: 40 })];
  const { facts, missing } = await cli.json('facts', ...data);
  expect([
    facts.some(({ id }) => id === 'rsi.14'),
    missing.some(({ what }) => what.startsWith('EMA-50')),
  ]).toEqual([true, true]);
  expect(await cli.run('debate', ...data)).toEqual({
    code: 2,
    stdout: '',
    stderr: expect.stringMatching(/^A debate needs at least 60 bars.* only 40 .*\n$/),
  });
});

describe('bad input gets one line and exit code 2', () => {
  const refusal = (cause) => ({
    code: 2,
    stdout: '',
    stderr: expect.stringMatching(new RegExp(`^.*${cause}.*\\n$`)),
  });

  it.each([
    [['debate', 'AAPL', '--prices', 'no-such.csv'], 'There is no file'],
    [['debate', 'AAPL', '--as-of', '2024-02-30'], 'is not a date'],
    [['debate', 'AAPL', '--as-of', '2999-01-01'], 'in the future'],
    [['demo', '--rounds', '0'], 'from 1 to 10'],
    [['demo', '--budget', 'lots'], '--budget'],
    [['demo', '--seat', 'ox=rules'], 'no seat "ox"'],
    [['demo', '--base-url', 'http://127.0.0.1:1'], 'needs a model'],
    [['sessions', 'show', 'nope'], 'no session "nope"'],
    [['debat'], 'unknown command'],
  ])('%j', async (args, cause) => {
    expect(await commandLine().run(...args)).toEqual(refusal(cause));
  });

  it.each([
    'sessions tag 0123456789ab --remove',
    'sessions note 0123456789ab --replace',
    'spending price some-model --input 1',
    'watch add AAPL MSFT --prices AAPL.csv',
    'watch settings nonsense',
  ])('%s, before the data folder is opened', async (line) => {
    const cli = commandLine();
    expect((await cli.run(...line.split(' '))).code).toBe(2);
    expect(existsSync(cli.home)).toBe(false);
  });

  it('a broken file', async () => {
    const cli = commandLine();
    expect(await cli.run('debate', 'AAPL', '--prices', cli.write('p.csv', '<html>Sign in</html>'))).toEqual(
      refusal('web page'),
    );
  });

  it('an unknown symbol', async () => {
    expect(await (await withMarkets()).run('debate', 'NOPE')).toEqual(refusal('NOPE'));
  });

  it('a database from a newer version, which is left as it was', async () => {
    const cli = commandLine();
    await cli.run('demo');
    const path = join(cli.home, 'rostrum.db');
    new Sqlite(path).exec('PRAGMA user_version = 999').close();
    const before = readFileSync(path);
    expect(await cli.run('sessions', 'list')).toEqual(refusal('newer version'));
    expect(readFileSync(path).equals(before)).toBe(true);
  });
});

describe('other failures get exit code 1', () => {
  it('dead exchanges', async () => {
    const cli = await withMarkets({ faults: { '*': '500' } });
    expect(await cli.run('debate', 'BTC/USDT')).toEqual({
      code: 1,
      stdout: '',
      stderr: expect.stringMatching(/^.*Binance.*\n$/),
    });
  });

  it('a damaged database, which is kept', async () => {
    const cli = commandLine();
    await cli.run('sessions', 'list');
    const path = join(cli.home, 'rostrum.db');
    writeFileSync(path, 'not a database, but somebody may want it');
    expect(await cli.run('demo')).toEqual({
      code: 1,
      stdout: '',
      stderr: expect.stringMatching(/^Rostrum could not open .*\n$/),
    });
    expect(readFileSync(path, 'utf8')).toContain('somebody may want it');
  });

  it('a debate with no verdict', async () => {
    const model = await startPanel({ reply: FAULTS.badKey });
    const { code, stdout } = await commandLine().run('demo', ...model.flags, '--json');
    expect([code, JSON.parse(stdout)]).toMatchObject([1, { status: 'failed', verdict: null }]);
  });
});

describe('with a model', () => {
  // On Windows, every signal that a parent sends simply ends the process.
  it.each([
    ['SIGKILL', 'failed'],
    ['SIGINT', process.platform === 'win32' ? 'failed' : 'stopped'],
  ] as const)('resumes after %s without asking for a finished call again', async (signal, status) => {
    let hangs = true;
    const turnOf = (body) => `${roleOf(body)}${roundOf(body) || ''}`;
    const model = await startPanel({
      reply: (body) => (hangs && turnOf(body) === 'bear2' ? FAULTS.stalled() : panelReply(body)),
    });
    const cli = commandLine();
    const { child, ended } = cli.start('demo', '--rounds', '2', ...model.flags);
    let printed = '';
    child.stdout.on('data', (text) => (printed += text));
    await expect.poll(() => printed.includes('Round 2, Bull') && model.requests.length === 4).toBe(true);
    child.kill(signal);
    await ended;

    const [session] = await cli.json('sessions', 'list');
    expect(session).toMatchObject({ status, verdict: null });
    hangs = false;
    expect(await cli.json('sessions', 'resume', session.id)).toMatchObject({
      id: session.id,
      status: 'done',
    });
    expect(model.requests.slice(4).map(({ body }) => turnOf(body))).toEqual([
      'bear2',
      'juror',
      'juror',
      'juror',
      'chair',
    ]);
  });

  it('estimates without calling, and counts down a throttle', async () => {
    const model = await startPanel({
      reply: (body, index) => (index === 0 ? FAULTS.throttled(1) : panelReply(body)),
    });
    const cli = commandLine();
    expect((await cli.run('demo', '--estimate', ...model.flags)).stdout).toMatch(/12 calls.*price unknown/);
    expect(model.requests).toHaveLength(0);
    expect(await cli.run('demo', '--quick', ...model.flags)).toMatchObject({
      code: 0,
      stderr: expect.stringMatching(/waits \d+ s/),
    });
  });

  it("keeps a model's escape codes off the terminal", async () => {
    const model = await startPanel({
      reply: (body) => panelReply(body, { thesis: 'Look \u001b[2J\u0007 here' }),
    });
    const { stdout } = await commandLine().run('demo', '--quick', ...model.flags);
    expect([stdout.includes('Look'), stdout.includes('\u001b')]).toEqual([true, false]);
  });
});

describe('the doctor', () => {
  it('says what works, and how to mend the rest', async () => {
    const [cli, model] = [
      await withMarkets({ faults: { [HOSTS.binance]: 'geo-block' } }),
      await startPanel(),
    ];
    const { code, stdout } = await cli.run('doctor', ...model.flags.slice(0, 4), '--json');
    const byName = Object.fromEntries(JSON.parse(stdout).checks.map((check) => [check.name, check]));
    expect(code).toBe(1);
    expect(byName).toMatchObject({
      Binance: { status: 'fails', mend: aString },
      Kraken: { status: 'works' },
      'stand-in': { status: 'works' },
      'Data folder': { status: 'works' },
    });
  });

  it('tries no source when offline', async () => {
    expect(await commandLine().run('doctor')).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/^off +Binance .*offline/m),
    });
  });
});
