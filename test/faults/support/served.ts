import { once } from 'node:events';
import { createORPCClient } from '@orpc/client';
import { RPCLink } from '@orpc/client/websocket';
import { onTestFinished } from 'vitest';
import { WebSocket } from 'ws';
import { sendingInPieces } from '../../../src/shared/file-pieces';
import type { Cli } from './kill';

/** `rostrum serve`, and the API as its page reaches it. */
export async function served(cli: Cli) {
  const { child, ended } = cli.start('serve', '--port', '0');
  const [printed] = await Promise.race([
    once(child.stdout, 'data'),
    ended.then(({ stderr }) => Promise.reject(new Error(stderr))),
  ]);
  const url = new URL(/http\S+/.exec(printed)[0]);
  const websocket = new WebSocket(`ws://${url.host}/rpc${url.search}`);
  onTestFinished(() => websocket.terminate());
  await once(websocket, 'open');
  const link = new RPCLink({ websocket, ...sendingInPieces((piece) => websocket.send(piece)) });
  return { url, api: createORPCClient<any>(link), stop: () => (child.kill(), ended) };
}
