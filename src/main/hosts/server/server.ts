import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer, STATUS_CODES, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Duplex } from 'node:stream';
import { WebSocketServer } from 'ws';
import { TOKEN_PARAMETER } from '../../../shared/bridge';
import { badInput, messageOf, unavailable } from '../../../shared/errors';
import { MAX_MESSAGE_BYTES } from '../../../shared/limits';
import type { App } from '../../app/create-app';
import { PageConnection } from '../../app/page-connection';
import { accessOf, newToken, type Access } from './access';
import { findPageFile } from './page-files';

const LOOPBACK = '127.0.0.1';

export interface ServerOptions {
  app: Pick<App, 'router'>;
  /** Zero takes any free port. */
  port: number;
  rendererFolder: string;
}

export interface RunningServer {
  /** The address to open, token included. */
  url: string;
  /** Drops every connection. The app stays open. */
  close(): Promise<void>;
}

/** Serves the page, and the API over a WebSocket, on loopback. */
export async function startServer({ app, port, rendererFolder }: ServerOptions): Promise<RunningServer> {
  const token = newToken();
  const sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_MESSAGE_BYTES });

  const server = createServer((request, response) => {
    if (request.method !== 'GET' && request.method !== 'HEAD') {
      return say(response.setHeader('allow', 'GET, HEAD'), 405, 'Only GET is served.');
    }
    answer(accessOf(request, token), rendererFolder, response).catch(() =>
      say(response, 500, 'The page could not be read. Run "npm run build", then reload.'),
    );
  });

  server.on('upgrade', (request, stream, head) => {
    const access = accessOf(request, token);
    if (access.to !== 'api') return refuseUpgrade(stream, access.to === 'page' ? 404 : access.status);
    sockets.handleUpgrade(request, stream, head, (socket) => {
      // `ws` has already closed the socket with the fitting code; unheard, the error would end the process.
      socket.on('error', () => {});
      const page = new PageConnection(app.router, (message) => socket.send(message));
      // A message that is no request has no caller to be told.
      socket.on('message', (message) => void page.receive(String(message)).catch(() => {}));
      socket.on('close', () => page.close());
    });
  });

  return {
    url: `http://${LOOPBACK}:${await listen(server, port)}/?${TOKEN_PARAMETER}=${token}`,
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      for (const socket of sockets.clients) socket.terminate();
      server.closeAllConnections();
      await closed;
    },
  };
}

async function answer(access: Access, rendererFolder: string, response: ServerResponse): Promise<void> {
  if (access.to === 'nothing') return say(response, access.status, access.why);
  // A browser hides why a WebSocket failed, so the page asks here whether its token is still good.
  if (access.to === 'api') return say(response, 204, '');

  const file = await findPageFile(rendererFolder, access.path);
  if (!file) return say(response, 404, 'There is no such page.');
  const body = await readFile(file.path);
  response.writeHead(200, file.headers).end(body);
}

function say(response: ServerResponse, status: number, text: string): void {
  response.writeHead(status, { 'content-type': 'text/plain', 'cache-control': 'no-store' }).end(text);
}

function refuseUpgrade(stream: Duplex, status: number): void {
  stream.on('error', () => stream.destroy());
  stream.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n`, () =>
    stream.destroy(),
  );
}

async function listen(server: Server, port: number): Promise<number> {
  try {
    await once(server.listen(port, LOOPBACK), 'listening');
    return (server.address() as AddressInfo).port;
  } catch (error) {
    const advice = 'Choose another with --port, or use --port 0 for any free one.';
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ERR_SOCKET_BAD_PORT') throw badInput(`There is no port ${port}. ${advice}`);
    if (code === 'EADDRINUSE') throw unavailable(`Port ${port} is already in use. ${advice}`, error);
    throw unavailable(`Port ${port} could not be opened (${messageOf(error)}). ${advice}`, error);
  }
}
