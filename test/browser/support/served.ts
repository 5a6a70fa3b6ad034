import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { createORPCClient } from '@orpc/client';
import { RPCLink } from '@orpc/client/websocket';
import { WebSocket } from 'ws';
import type { Api } from '../../../src/shared/api';
import { SOCKET_PATH } from '../../../src/shared/bridge';
import { root } from '../../hosts/support/build';
import { clockAt } from '../../support/clock-at';

export interface ServeOptions {
  /** A market server's address. Without one, Rostrum runs offline. */
  mirror?: string;
  /** A data folder to share; otherwise a new one, removed on close. */
  home?: string;
  /** Where its clock starts, for a test that depends on the market's hours or the tax year. */
  now?: string;
}

/** The built `rostrum serve` in a process of its own, which sees none of the developer's keys or data. */
export async function serve({ mirror, home, now }: ServeOptions = {}) {
  const folder = home ?? mkdtempSync(join(tmpdir(), 'rostrum-test-'));
  const engine = spawn(
    process.execPath,
    [join(root, 'bin/rostrum.mjs'), 'serve', ...(mirror ? [] : ['--offline'])],
    {
      env: {
        ROSTRUM_HOME: folder,
        ROSTRUM_DATA_MIRROR: mirror,
        SYSTEMROOT: process.env.SYSTEMROOT,
        ...(now && clockAt(now)),
      },
    },
  );
  const exited = once(engine, 'close');
  let complaints = '';
  engine.stderr.on('data', (text) => (complaints += text));
  const [line] = await Promise.race([once(createInterface(engine.stdout), 'line'), exited]);
  if (typeof line !== 'string') throw new Error(`rostrum serve did not start: ${complaints}`);

  const url = new URL(line.replace('Open ', ''));
  const websocket = new WebSocket(`ws://${url.host}${SOCKET_PATH}${url.search}`, { origin: url.origin });
  return {
    url: url.href,
    home: folder,
    pid: engine.pid,
    /** To arrange and check what a test does not do through the page. */
    api: createORPCClient<Api>(new RPCLink({ websocket })),
    async close() {
      engine.kill('SIGINT');
      await exited;
      if (!home) rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}

export type Served = Awaited<ReturnType<typeof serve>>;
