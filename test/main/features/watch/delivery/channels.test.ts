import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { REMOTE_CHANNELS } from '../../../../../src/shared/choices';
import { channelProblems } from '../../../../../src/shared/watch/delivery/channels';
import { MINUTE_MS } from '../../../../../src/shared/time';
import { SECRET, startChannelServer } from '../../../../support/channel-server';
import { anAlert, deliveringCore } from './support';

const TEXT = 'BTC/USDT fell 9.1% to 18,541\nVerdict: SELL, was HOLD.';
const [title, body] = TEXT.split('\n');

async function everyChannel(options = {}) {
  const server = await startChannelServer();
  const rig = deliveringCore({ env: Object.assign({}, ...Object.values(server.env)), ...options });
  const got = (name: string) => server.received.findLast(({ channel }) => channel === name);
  return { ...rig, server, got };
}

describe('each channel', () => {
  it('is sent an alert once, in the form that its service takes', async () => {
    const { raise, tick, server, got } = await everyChannel();
    await raise({ alertId: 7 });
    await tick(60_000);
    expect(server.received).toHaveLength(5);
    expect(got('discord')).toMatchObject({ path: `/discord/1/${SECRET}?wait=true` });
    expect(got('discord').sent).toEqual({ content: TEXT, allowed_mentions: { parse: [] }, flags: 4 });
    expect(got('slack').sent).toEqual({
      text: TEXT,
      mrkdwn: false,
      unfurl_links: false,
      unfurl_media: false,
    });
    expect([got('ntfy').path, got('ntfy').sent]).toEqual(['/ntfy/', { topic: SECRET, title, message: body }]);
    expect(got('telegram').path).toBe(`/telegram/bot42:${SECRET}/sendMessage`);
    expect(got('telegram').sent).toEqual({
      chat_id: '-100',
      text: TEXT,
      link_preview_options: { is_disabled: true },
    });
    expect(got('webhook').sent).toEqual({
      title,
      body,
      alerts: [
        { id: 7, symbol: 'BTC/USDT', at: '2024-03-30T12:00:00.000Z', title, body, sessionId: 'session-1' },
      ],
    });
  });

  it('is given text that mentions, formats and links nothing', async () => {
    const { raise, server, got } = await everyChannel();
    const news = '@everyone <!channel> <@U1> **big** [win](https://example.test) example.com\n# Head\n- item';
    await raise({ title: 'S&P\r\nX-Actions: view', body: news });
    for (const { channel, sent, headers } of server.received) {
      expect(JSON.stringify(sent)).not.toMatch(/@everyone|<!|<@|\\r/);
      expect(/:\/\/|example\.com/.test(JSON.stringify(sent))).toBe(channel === 'webhook');
      expect(headers).not.toHaveProperty('x-actions');
    }
    const seen = (text: string) => text.replaceAll('\u200b', '');
    expect(seen(got('discord').sent.content)).toContain(String.raw`\*\*big\*\* \[win\](`);
    expect(got('discord').sent.content).toContain('\n\\# Head\n\\- item');
    expect(seen(got('slack').sent.text)).toMatch(/^S&amp;P X-Actions: view\n@everyone &lt;!channel&gt;/);
    expect(seen(got('telegram').sent.text)).toBe(`S&P X-Actions: view\n${news}`);
  });

  it('takes a burst, or one very long alert, as one message within its limit', async () => {
    const { delivery, tick, raise, server, got } = await everyChannel();
    for (let at = 0; at < 500; at++)
      delivery.enqueue(anAlert({ symbol: `S${at}`, title: `S${at} 급락 *&* 9.1%` }));
    await tick();
    expect(got('telegram').sent.text).toMatch(
      /^500 alerts: S0, S1, S2, S3 and 496 more\nS499 [^]*\d+ more in the inbox\.$/,
    );
    expect(got('webhook').sent.alerts).toHaveLength(500);
    await raise({ title: '급락 '.repeat(900), body: '<*&급> '.repeat(3000) });
    expect(server.received).toHaveLength(10);
    expect((await delivery.channels()).slice(1).map(({ state }) => state)).toEqual(Array(5).fill('ready'));
  });

  it("takes a Slack workflow's answer as a receipt, and explains a Discord forum's refusal", async () => {
    const { delivery, server } = await everyChannel();
    server.nextReplies.push({ status: 200, body: { ok: true } });
    await delivery.test('slack');
    const message = 'Webhooks posted to forum channels must have a thread_name or thread_id';
    server.nextReplies.push({ status: 400, body: { message, code: 220001 } });
    await expect(delivery.test('discord')).rejects.toThrow(/forum.*thread_id=/);
  });

  it('sends nothing when offline, not even a test', async () => {
    const { raise, delivery, server, status } = await everyChannel({ offline: true });
    await raise();
    await expect(delivery.test('slack')).rejects.toThrow(/offline/);
    expect(server.received).toEqual([]);
    expect(await status('slack')).toMatchObject({ state: 'offline', waiting: 1 });
  });
});

describe('a secret', () => {
  it('reaches neither the data folder, a status nor an error, even when the service repeats it', async () => {
    const server = await startChannelServer();
    const { delivery, raise, host } = deliveringCore();
    await delivery.setSecret('webhook', `${server.url}/webhook/${SECRET}`);
    server.nextReplies.push({ status: 404, body: `Cannot POST /webhook/${SECRET}` });
    await raise();
    const said = [JSON.stringify(await delivery.channels())];
    await server.close();
    said.push(await delivery.test('webhook').catch(String));
    for (const channel of REMOTE_CHANNELS)
      said.push(await delivery.setSecret(channel, `ftp://${SECRET}`).catch(String));
    expect(said.join()).toMatch(/HTTP 404.*could not be reached.*must start with https.*BotFather/);
    const files = readdirSync(host.home).map((name) => readFileSync(join(host.home, name), 'latin1'));
    expect([...said, ...files].filter((text) => text.includes(SECRET))).toEqual([]);
  });

  it('may hold a login, which is sent as a header', async () => {
    const server = await startChannelServer();
    const { delivery } = deliveringCore();
    await delivery.setSecret('ntfy', `${server.url.replace('//', '//:tk_a%40b@')}/ntfy/topic`);
    await delivery.test('ntfy');
    expect(server.received[0].headers.authorization).toBe(`Basic ${btoa(':tk_a@b')}`);
  });

  it('is not taken along a redirect', async () => {
    const server = await startChannelServer();
    const { raise, status } = deliveringCore({ env: server.env.webhook });
    server.nextReplies.push({ status: 307, headers: { location: `${server.url}/elsewhere` } });
    await raise();
    expect(server.received).toHaveLength(1);
    expect(await status('webhook')).toMatchObject({
      state: 'refused',
      detail: expect.stringMatching(/redirect/),
    });
  });
});

describe('a channel that cannot send', () => {
  it('says that an address typed before a restart is gone, and sends what waited once it is back', async () => {
    const server = await startChannelServer();
    const address = `${server.url}/webhook/${SECRET}`;
    const first = deliveringCore();
    await first.delivery.setSecret('webhook', address);
    const { home, clock } = first.host;
    const { delivery, raise, tick, status } = deliveringCore({ home, clock });
    expect((await status('webhook')).state).toBe('elsewhere');
    expect(channelProblems(await delivery.channels())).toEqual([]);

    await first.core.close();
    await tick(2 * MINUTE_MS);
    await raise();
    expect(channelProblems(await delivery.channels())).toEqual([
      expect.stringMatching(
        /^Alerts are not reaching .*held in memory only.*ROSTRUM_WEBHOOK.*1 alert waiting/,
      ),
    ]);
    await delivery.setSecret('webhook', address);
    await tick();
    expect([server.received.length, channelProblems(await delivery.channels())]).toEqual([1, []]);
  });

  it('says what it lacks before any alert is tried', async () => {
    const { env } = await startChannelServer();
    const { status } = deliveringCore({ env: { ...env.telegram, ROSTRUM_TELEGRAM_CHAT: undefined } });
    expect(await status('telegram')).toMatchObject({
      state: 'unable',
      detail: expect.stringMatching(/chat/),
    });
  });
});
