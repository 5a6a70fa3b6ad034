import { createHash } from 'node:crypto';
import { createORPCClient } from '@orpc/client';
import { RPCLink } from '@orpc/client/message-port';
import { os } from '@orpc/server';
import { describe, expect, it, onTestFinished } from 'vitest';
import { z } from 'zod';
import { PageConnection } from '../../src/main/app/page-connection';
import { bytesOf } from '../../src/main/sources/files/user-file';
import { sendingInPieces, sizeOf } from '../../src/shared/file-pieces';
import { userFileSchema } from '../../src/shared/requests';
import { isoTime } from '../../src/shared/time';
import { served } from '../faults/support/served';
import { commandLine } from '../support/cli';
import { generatedCandles, toCsv } from '../support/generated-candles';
import { asFile, debateToEnd, testCore } from '../support/test-core';

const digest = (bytes: Buffer) => createHash('sha256').update(bytes).digest('hex');
const bytesOfLength = (length: number) => Buffer.alloc(length, `${length}é\0`);

const router: any = {
  read: os
    .input(z.array(userFileSchema))
    .handler(({ input }) => input.map((file) => [file.name, sizeOf(file), digest(bytesOf(file))])),
};

function connect({ losesPiece = -1 } = {}) {
  const { port1: port, port2: engine } = new MessageChannel();
  onTestFinished(() => port.close());
  const page = new PageConnection(router, (message) => engine.postMessage(message));
  const lengths: number[] = [];
  engine.on('message', (message) => {
    if (lengths.push(message.length) - 1 !== losesPiece) void page.receive(message);
  });
  const link = new RPCLink({ port, ...sendingInPieces((piece) => port.postMessage(piece)) });
  return { api: createORPCClient<any>(link), page, lengths };
}

describe('a large file', () => {
  it('arrives byte for byte in short messages, beside small files and other calls', async () => {
    const { api, lengths } = connect();
    const calls = [[0, 2_000_000, 2_000_001], [5, 2_000_002], [393_216 * 2]].map((sizes) =>
      sizes.map(bytesOfLength),
    );
    const read = await Promise.all(calls.map((all) => api.read(all.map((bytes) => asFile('a.csv', bytes)))));
    expect(read).toEqual(calls.map((all) => all.map((bytes) => ['a.csv', bytes.length, digest(bytes)])));
    expect(Math.max(...lengths)).toBeLessThan(600_000);
  });

  it('is refused if a piece is missing, and the next one is taken', async () => {
    const { api } = connect({ losesPiece: 1 });
    const files = [asFile('a.csv', bytesOfLength(2_000_000))];
    await expect(api.read(files)).rejects.toMatchObject({ code: 'BAD_REQUEST' });
    expect((await api.read(files))[0][1]).toBe(2_000_000);
  });

  it('gets no room past the limit', async () => {
    await expect(connect().page.receive('piece 1 9000000000 AAAA')).rejects.toThrow('Too many files');
  });

  it('gives the same debate from a worker, and a backtest that opens again from what it stored', async () => {
    const candles = generatedCandles({ count: 8000, start: '2000-01-01' });
    const stories = Array.from({ length: 12_000 }, (_, at) => {
      return `${isoTime(candles.at(-1).time - at * 3_600_000)},Wire,Token ${at} surges on record inflows`;
    });
    const file = asFile('AAA-USDT.csv', toCsv(candles));
    const news = asFile('news.csv', ['date,source,headline', ...stories].join('\n'));
    expect(Math.min(sizeOf(file), sizeOf(news))).toBeGreaterThan(400_000);
    const request = { symbol: 'AAA/USDT', format: 'war-room', file, news };
    const { api } = await served(commandLine());

    const started = await api.debates.start(request);
    const updates: any[] = await Array.fromAsync(await api.sessions.watch(started));
    const { dossier } = updates[0].events[0];
    expect(dossier.news.headlines.length).toBeGreaterThan(0);
    expect(dossier).toEqual((await debateToEnd(testCore(), request)).dossier);

    const { id } = await api.backtests.start({ assets: [{ file }], news: [news], every: 1000 });
    await expect
      .poll(async () => (await api.backtests.summary({ id })).status, { timeout: 20_000 })
      .toBe('done');
    const decisions = await api.backtests.decisions({ id, asset: 'AAA/USDT' });
    expect(decisions.filter(({ verdict }) => verdict)).toHaveLength(8);
  }, 60_000);
});
