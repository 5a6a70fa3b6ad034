import { describe, expect, test } from 'vitest';
import { APEWISDOM_PROBE } from '../../../../src/main/sources/social/apewisdom';
import { STOCKTWITS_PROBE } from '../../../../src/main/sources/social/stocktwits';
import { X_PROBE } from '../../../../src/main/sources/social/x';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../../../src/shared/time';
import { SOCIAL_HOSTS, twit } from '../../../support/market-server/social';
import { socialRecordings } from '../../../support/social-recordings';
import { hasTestData } from '../../../support/test-data';
import { FAULTS, NOW, seatRig } from './rig';

const SOCIAL_PROBES = [STOCKTWITS_PROBE, APEWISDOM_PROBE, X_PROBE];

/** One post from each author, a minute apart. */
const crowd = (bulls: number, bears: number, nowMs = NOW) =>
  Array.from({ length: bulls + bears }, (_, user) =>
    twit(user, nowMs - user * MINUTE_MS, user < bulls ? 'Bullish' : 'Bearish', 'SECRET WORDS'),
  );

const rigWith = (messagesAt, results = []) =>
  seatRig('sentiment', {
    services: {
      [SOCIAL_HOSTS.stocktwits]: (world) => ({ body: { messages: messagesAt(world.now()) } }),
      [SOCIAL_HOSTS.apewisdom]: () => ({ body: { pages: 1, results } }),
    },
  });

const mentioned = (mentions, mentions_24h_ago) => [{ ticker: 'NVDA', rank: 1, mentions, mentions_24h_ago }];

describe('the vote', () => {
  test.each([
    [24, 'BUY 0.6'],
    [25, 'HOLD 0.5'],
    [75, 'HOLD 0.5'],
    [76, 'SELL 0.6'],
  ])('Fear & Greed of %s alone gives %s', async (fearGreed, vote) => {
    const { ask, server } = await seatRig('sentiment');
    expect((await ask('RELIANCE.NS', { fearGreed })).vote).toBe(vote);
    expect(server.requests).toEqual([]);
  });

  test.each([
    [24, 6, 'HOLD 0.5'],
    [30, 0, 'BUY 0.25'],
    [18, 12, 'SELL 0.25'],
  ])('%s bulls and %s bears give %s', async (bulls, bears, vote) => {
    const answer = await (await rigWith(() => crowd(bulls, bears))).ask();
    expect(answer.vote).toBe(vote);
    expect(answer.value('mood.stocktwits')).toBeCloseTo((bulls - bears) / 30);
    expect(answer.value('mood.stocktwits.span')).toBeCloseTo(29 / 60);
    expect(answer.draft.points[0].text).toContain('assumed to be 0.60');
    expect(JSON.stringify(answer.dossier)).not.toContain('SECRET');
  });

  test('one loud author, old posts and untagged posts make no sample', async () => {
    const loud = Array.from({ length: 20 }, () => twit(1, NOW, 'Bullish'));
    const posts = [...loud, twit(2, NOW, null), ...crowd(30, 0, NOW - 4 * DAY_MS)];
    const { why, abstains } = await (await rigWith(() => posts)).ask();
    expect(why('StockTwits mood')).toBe('On StockTwits, 1 author took a side lately, and a mood needs 10.');
    expect(abstains.relevant).toBe(true);
  });

  test('mentions alone make no vote, but with volume they halve the size', async () => {
    const { ask } = await rigWith(() => [], mentioned('300', 60));
    const surge = await ask('NVDA', { lastVolume: 3000 });
    expect([surge.vote, surge.value('mentions.change')]).toEqual([null, 400]);
    expect(surge.cautions).toMatchObject([{ halvesSize: true }]);
    expect((await ask('NVDA', { lastVolume: 3000, fearGreed: 50 })).draft.points[1].why).toContain(
      'meme stock',
    );
    expect((await ask()).cautions).toEqual([]);
  });

  test('an unlisted symbol and an unknown count are not zero', async () => {
    const { ask } = await rigWith(() => [], mentioned(300, null));
    const unknown = await ask('NVDA', { lastVolume: 9000 });
    expect([unknown.value('mentions.before'), unknown.cautions]).toEqual([undefined, []]);
    const unlisted = await ask('KO');
    expect(unlisted.facts).toEqual([]);
    expect(unlisted.why('Reddit mentions')).toContain('no count');
  });
});

describe('the history', () => {
  test('it starts as a table, grows into a line, and replaces the assumed habit', async () => {
    const { ask, time } = await rigWith((nowMs) => crowd(18, 12, nowMs));
    const first = await ask('NVDA', { fearGreed: 40 });
    expect(first.exhibits).toHaveLength(1);
    expect(first.exhibits[0].rows).toEqual([
      ['Fear & Greed', '40', null],
      ['StockTwits mood', '0.20', '0.60 usual (assumed)'],
    ]);
    time.now += 2 * DAY_MS;
    expect((await ask()).exhibits[0]).toMatchObject({
      title: 'Sentiment trend',
      labels: ['2026-02-11', '2026-02-12', '2026-02-13'],
      series: [{ name: 'StockTwits', values: [0.2, null, 0.2] }],
    });
    const votes = [];
    for (let day = 0; day < 9; day++) {
      time.now += DAY_MS;
      votes.push((await ask()).vote);
    }
    expect(votes.slice(-2)).toEqual(['SELL 0.25', 'HOLD 0.5']);
  });

  test('a past date gets what was seen by then, and nothing later', async () => {
    const results = mentioned(41, 40);
    const { ask, time, server } = await rigWith(
      (at) => (at === NOW ? crowd(30, 0) : crowd(0, 27, at)),
      results,
    );
    await ask();
    time.now += DAY_MS;
    results[0].mentions = 987_654;
    expect((await ask()).value('mood.stocktwits')).toBe(-1);
    time.now += 5 * DAY_MS;
    server.requests.length = 0;

    const then = await ask('NVDA', { asOfMs: NOW + 8 * HOUR_MS });
    expect([then.value('mood.stocktwits'), then.value('mentions')]).toEqual([1, 41]);
    expect(JSON.stringify(then.dossier)).not.toMatch(/987,?654|2026-02-12/);
    for (const asOfMs of [NOW - 1, NOW + 3 * DAY_MS])
      expect((await ask('NVDA', { asOfMs })).facts).toEqual([]);
    expect(server.requests).toEqual([]);
  });

  test('a post dated after the as-of time is left out', async () => {
    const { ask } = await rigWith(() => [twit(99, NOW + MINUTE_MS, 'Bearish'), ...crowd(12, 0)]);
    expect((await ask()).value('mood.stocktwits')).toBe(1);
  });

  test('offline, a reading serves for a day', async () => {
    const { ask, open, time } = await seatRig('sentiment');
    const live = await ask();
    const offline = open({ offline: true });
    time.now += 3 * HOUR_MS;
    const later = await offline.ask();
    expect(later.fact('mood.stocktwits')).toEqual(live.fact('mood.stocktwits'));
    expect(later.dossier.notes[0]).toContain('3 hours old');
    time.now += DAY_MS;
    expect((await offline.ask()).facts).toEqual([]);
  });
});

describe('the clients', () => {
  test.each([
    ['AAPL', 'AAPL', 'all-stocks'],
    ['BRK-B', 'BRK.B', 'all-stocks'],
    ['ETH/USDT', 'ETH.X', 'all-crypto'],
  ])('%s is asked for as %s, and only once', async (symbol, listed, filter) => {
    const { ask, server } = await seatRig('sentiment');
    expect((await ask(symbol)).value('mood.stocktwits.authors')).toBe(40);
    const stream = `/api/2/streams/symbol/${listed}.json`;
    await ask(symbol);
    const ofForums = server.requests.filter(({ host }) => /stocktwits|apewisdom/.test(host));
    expect(ofForums.map(({ path }) => path).sort()).toEqual([
      stream,
      stream,
      `/api/v1.0/filter/${filter}/page/1`,
    ]);
  });

  test('an unknown symbol is remembered, and a later page of mentions is read', async () => {
    const page = (path) => ({ pages: 7, results: path.endsWith('3') ? mentioned(4, 8) : [] });
    const { ask, server } = await seatRig('sentiment', {
      services: {
        [SOCIAL_HOSTS.stocktwits]: () => ({ status: 404, body: {} }),
        [SOCIAL_HOSTS.apewisdom]: (_world, path) => ({ body: page(path) }),
      },
    });
    await ask();
    const { why, value } = await ask();
    expect(why('StockTwits mood')).toContain('no stream');
    expect([value('mentions.change'), server.requests.length]).toEqual([-50, 4]);
  });

  test.each(FAULTS)('on %s one source is missing and the other counts', async (fault, reason) => {
    const twits = await (await seatRig('sentiment', { faults: { [SOCIAL_HOSTS.stocktwits]: fault } })).ask();
    expect(twits.why('StockTwits mood')).toBe(`StockTwits ${reason}.`);
    expect(twits.facts).toContain('mentions');
    const apes = await (await seatRig('sentiment', { faults: { [SOCIAL_HOSTS.apewisdom]: fault } })).ask();
    expect(apes.why('Reddit mentions')).toBe(`ApeWisdom ${reason}.`);
    expect(apes.facts).toContain('mood.stocktwits');
  });

  test('the probes', async () => {
    const { core } = await seatRig('sentiment');
    const results = await Promise.all(SOCIAL_PROBES.map((probe) => probe.run(core.services())));
    expect(results.map(({ status }) => status)).toEqual(['works', 'works', 'off']);
  });

  test.skipIf(!hasTestData)('the recordings', async () => {
    const { ask, core } = await seatRig('sentiment', {
      services: socialRecordings({ authors: 1 }),
      env: { X_BEARER_TOKEN: 'token' },
    });
    const { value, why } = await ask();
    expect(['mentions', 'mentions.before', 'mentions.rank'].map(value)).toEqual([26, 12, 5]);
    expect(why('StockTwits mood')).toContain('1 author took a side');
    expect(why('X mood')).toContain('a mood needs 10');
    expect((await SOCIAL_PROBES[2].run(core.services())).detail).toContain('$0.01 of');
  });
});
