import { describe, expect, it, vi } from 'vitest';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../../../../src/shared/time';
import { startChannelServer } from '../../../../support/channel-server';
import { manualClock } from '../../../../support/manual-clock';
import { anAlert, deliveringCore } from './support';

async function on(channel: string, options = {}) {
  const server = await startChannelServer();
  return { server, ...deliveringCore({ env: server.env[channel], ...options }) };
}

describe('a failed delivery', () => {
  it('is tried again after a wait that doubles, and that a restart does not cut short', async () => {
    const { server, raise, tick, host, status } = await on('slack');
    server.nextReplies.push({ status: 500 }, { status: 503 });
    await raise();
    await tick(29_999);
    expect(server.received).toHaveLength(1);
    await tick(1);
    expect(await status('slack')).toMatchObject({ state: 'retrying', retryAt: '2024-03-30T12:01:30.000Z' });

    const restarted = deliveringCore(host);
    await restarted.tick(59_999);
    expect(server.received).toHaveLength(2);
    await restarted.tick(1);
    expect(await status('slack')).toMatchObject({ state: 'ready', waiting: 0 });
  });

  it.each([
    ['slack', { headers: { 'retry-after': '120' } }],
    ['ntfy', { headers: { 'retry-after': 'Sat, 30 Mar 2024 12:02:00 GMT' } }],
    ['discord', { body: { retry_after: 120.0, global: false } }],
    ['telegram', { body: { ok: false, parameters: { retry_after: 120 } } }],
  ])('waits as long as %s asks', async (channel, reply) => {
    const { server, raise, status } = await on(channel);
    server.nextReplies.push({ status: 429, ...reply });
    await raise();
    expect(await status(channel)).toMatchObject({ retryAt: '2024-03-30T12:02:00.000Z', waiting: 1 });
  });

  it('stops when it is refused, says what to mend, and goes on after a good test', async () => {
    const { server, raise, tick, status, delivery } = await on('telegram');
    server.nextReplies.push({ status: 400, body: { ok: false, description: 'Bad Request: chat not found' } });
    await raise();
    await tick(2 * HOUR_MS);
    expect(server.received).toHaveLength(1);
    expect((await status('telegram')).detail).toMatch(/send the bot \/start.*1 alert waiting/);
    await delivery.test('telegram');
    await tick();
    expect(server.received[2].sent.text).toMatch(/^2 hours ago: BTC\/USDT fell/);
  });

  it("is not mistaken for a success when a network's sign-in page answers", async () => {
    const { server, raise, status } = await on('slack');
    server.nextReplies.push({ status: 200, body: '<html>Sign in</html>' });
    await raise();
    expect(await status('slack')).toMatchObject({ state: 'retrying', waiting: 1 });
  });

  it('times out, while the other channels and later alerts are not held up or lost', async () => {
    const [slow, quick] = [await startChannelServer(), await startChannelServer()];
    const { raise, tick, status, delivery } = deliveringCore({
      env: { ...slow.env.slack, ...quick.env.ntfy },
    });
    slow.nextReplies.push('hang');
    const sending = raise();
    await vi.waitUntil(async () => slow.received.length === 1 && (await status('ntfy')).lastSentAt);
    delivery.enqueue(anAlert());
    await Promise.all([tick(15_000), sending]);
    expect(await status('slack')).toMatchObject({ waiting: 2, detail: expect.stringMatching(/in time/) });
  });

  it('is given up after two days, and counted', async () => {
    const { server, raise, tick, status } = await on('slack');
    await server.close();
    await raise();
    await tick(2 * DAY_MS + 1);
    expect(await status('slack')).toMatchObject({ waiting: 0, dropped: 1 });
  });
});

describe('alerts', () => {
  it('are held in quiet hours across a change of the clocks, then sent as one digest', async () => {
    const { server, raise, tick, configure } = await on('ntfy', { clock: manualClock('2024-03-30T22:00Z') });
    configure({ quietHours: { from: '22:00', to: '07:00', zone: 'Europe/London' } });
    await raise();
    await tick(5 * HOUR_MS);
    await raise({ symbol: 'AAPL', title: 'AAPL broke support' });
    // London's clocks went forward in the night, so 07:00 there is 06:00 UTC.
    await tick(3 * HOUR_MS - 1);
    expect(server.received).toEqual([]);
    await tick(1);
    expect(server.received.map(({ sent }) => sent.title)).toEqual(['2 alerts: BTC/USDT, AAPL']);
    expect(server.received[0].sent.message).toMatch(/^3 hours ago: AAPL broke support\n[^]*8 hours ago: BTC/);
  });

  it('that trickle in are gathered after the third message in a minute', async () => {
    const { server, raise, tick } = await on('webhook');
    for (let count = 0; count < 50; count++) await raise();
    await tick(MINUTE_MS);
    expect(server.received.map(({ sent }) => sent.alerts.length)).toEqual([1, 1, 1, 47]);
  });

  it('are sent once when two processes deliver together', async () => {
    const { server, raise, host } = await on('slack');
    const other = deliveringCore(host);
    await Promise.all([raise(), other.tick(), other.tick()]);
    expect(server.received).toHaveLength(1);
  });

  it('are queued for a channel whose secret only another process has', async () => {
    const server = await startChannelServer();
    const desktop = deliveringCore();
    await desktop.delivery.setSecret('slack', server.env.slack.ROSTRUM_SLACK_WEBHOOK);
    const terminal = deliveringCore({ home: desktop.host.home });
    await terminal.raise();
    expect(await terminal.status('slack')).toMatchObject({ state: 'elsewhere', waiting: 1 });
    await desktop.tick();
    expect(server.received).toHaveLength(1);
  });

  it('are not kept for a channel that is off, nor when their transaction fails', async () => {
    const { server, raise, tick, configure, core, delivery } = await on('slack');
    configure({ off: ['slack'] });
    await raise();
    configure({ off: [] });
    const failing = core.database.transaction(() => {
      delivery.enqueue(anAlert());
      throw new Error('disk full');
    });
    expect(failing).toThrow('disk full');
    await tick();
    expect(server.received).toEqual([]);
  });
});
