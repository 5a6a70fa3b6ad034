import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { createWriteStream, truncateSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import writeExcelFile from 'write-excel-file/node';
import { systemClock } from '../../src/main/platform/system-host';
import { judge } from '../../src/main/models/replies/judge';
import { readTable } from '../../src/main/sources/files/table/table';
import { userFile } from '../../src/main/sources/files/user-file';
import { createSender } from '../../src/main/sources/web/sender';
import { connect } from '../../src/renderer/connection';
import { MAX_FILE_BYTES } from '../../src/shared/file-size';
import { MAX_JSON_DEPTH, MAX_MESSAGE_BYTES, MAX_ROWS } from '../../src/shared/limits';
import { read } from '../main/portfolio/import/reading';
import { tempFolder } from '../support/temp-folder';
import { testCore } from '../support/test-core';

const MB = 2 ** 20;
const nested = (depth: number) => '['.repeat(depth) + ']'.repeat(depth);

describe('a file', () => {
  it('is refused one byte past its size', async () => {
    const path = join(tempFolder(), 'big.csv');
    writeFileSync(path, '');
    truncateSync(path, MAX_FILE_BYTES + 1);
    await expect(userFile(path, {})).rejects.toThrow('big.csv is larger than the limit of 32 MB');
  });

  it.skipIf(process.platform === 'win32')(
    'is refused when it comes through a pipe that stays open',
    async () => {
      const path = join(tempFolder(), 'pipe');
      execFileSync('mkfifo', [path]);
      const writer = createWriteStream(path).on('error', () => {});
      onTestFinished(() => void writer.destroy());
      writer.write(Buffer.alloc(MAX_FILE_BYTES + 1));
      await expect(userFile(path, {})).rejects.toThrow('the limit of 32 MB');
    },
  );

  it('is refused one row past the limit', () => {
    const bytes = Buffer.from('1,2\n'.repeat(MAX_ROWS + 1));
    expect(() => readTable(bytes, { name: 'long.csv', countKnownColumns: () => 0 })).toThrow(
      'long.csv has more rows than the limit of 2,000,000',
    );
  });

  it('is refused as a workbook that unpacks past the limit, or to more than it says', async () => {
    const bytes = await writeExcelFile([['date']]).toBuffer();
    const sizeAt = bytes.indexOf('PK\x01\x02', 0, 'latin1') + 24;
    bytes.writeUInt32LE(128 * MB + 1, sizeAt);
    await expect(read(bytes)).rejects.toThrow('unpacks to more than 128 MB');
    bytes.writeUInt32LE(1, sizeAt);
    await expect(read(bytes)).rejects.toThrow('cannot be read');
  });
});

describe('JSON', () => {
  it('is read to its depth in a list of positions, where quoted brackets do not count', async () => {
    const file = (depth: number) =>
      `[{"symbol":"OAK","quantity":1,"a":"\\"${'['.repeat(99)}","b":${nested(depth - 2)}}]`;
    expect((await read(file(MAX_JSON_DEPTH))).holdings).toHaveLength(1);
    await expect(read(file(MAX_JSON_DEPTH + 1))).rejects.toThrow('the limit of 32 levels');
  });

  it("is read to its depth in a model's reply", () => {
    const judged = (depth: number) =>
      judge({ text: `{"a":${nested(depth - 1)}}`, ending: 'stop' }, (json) => json);
    expect(judged(MAX_JSON_DEPTH).valid).toBe(true);
    expect(judged(MAX_JSON_DEPTH + 1)).toMatchObject({
      problem: expect.stringContaining('limit of 32 levels'),
    });
  });
});

describe('a reply', () => {
  /** Sends `megabytes` and one byte more, and never ends the reply, so only the limit can end the wait. */
  async function flooding(megabytes: number, type: string, isCompressed: boolean) {
    const pack = isCompressed ? gzipSync : (bytes: Buffer) => bytes;
    const piece = pack(Buffer.from(`${' '.repeat(MB - 2)}\n\n`));
    const server = createServer((_request, response) => {
      response.writeHead(200, { 'content-type': type, ...(isCompressed && { 'content-encoding': 'gzip' }) });
      for (let sent = 0; sent < megabytes; sent++) response.write(piece);
      response.write(pack(Buffer.from(' ')));
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => server.close().closeAllConnections());
    return `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  }

  it('from a data service is dropped past its unpacked size', async () => {
    const send = createSender({ fetch, clock: systemClock, offline: false });
    await expect(send(await flooding(128, 'application/json', true))).rejects.toThrow(
      'larger than the limit of 128 MB',
    );
  });

  it.each([
    ['streamed', 'custom', 'text/event-stream', false],
    ['whole and compressed', 'custom', 'application/json', true],
    ["in Ollama's lines", 'ollama', 'application/x-ndjson', true],
  ] as const)('from a model is dropped past its size: %s', async (_how, provider, type, isCompressed) => {
    const baseUrl = await flooding(64, type, isCompressed);
    const result = await testCore().models.test({ provider, baseUrl, model: 'stand-in' });
    expect(JSON.stringify(result)).toContain('larger than the limit of 64 MB');
  });
});

it('refuses a message past the limit before the page sends it', async () => {
  vi.stubGlobal('window', {
    rostrum: {},
    postMessage: (_channel, _origin, [port]) => onTestFinished(() => port.unref()),
  });
  onTestFinished(() => void vi.unstubAllGlobals());
  const files = [{ name: 'trades.csv', base64: 'A'.repeat(MAX_MESSAGE_BYTES) }];
  await expect(connect(() => {}).portfolio.import({ files })).rejects.toThrow('the limit of 70 MB');
});
