import { createORPCClient, mapEventIterator, type ClientLink } from '@orpc/client';
import { RPCLink as PortLink } from '@orpc/client/message-port';
import { RPCLink as SocketLink } from '@orpc/client/websocket';
import type { Api } from '../shared/api';
import { CONNECT_CHANNEL, SOCKET_PATH, TOKEN_PARAMETER } from '../shared/bridge';
import { sendingInPieces } from '../shared/file-pieces';
import { refuseLargeMessage } from '../shared/limits';

export type ConnectionStatus = 'connected' | 'reconnecting' | 'refused';

type Link = ClientLink<Record<never, never>>;

/** One socket or port. `dropped` aborts when it closes, and a new one then takes its place. */
interface Connection {
  link: Link;
  dropped: AbortSignal;
}

type Connect = () => Promise<Connection | 'unreachable' | 'refused'>;

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 5000;
const TOKEN_KEY = 'rostrum:token';
const LOST = 'The connection to Rostrum was lost. Try again once it is back.';
export const REFUSED = 'This page has no valid token. Open the address that "rostrum serve" printed.';

/**
 * The engine's API, over IPC in the desktop app and over a WebSocket in a browser.
 *
 * Calls and streams under way when the connection drops reject. Calls made while it is down wait for it to come back.
 * `refused` is final: every call then rejects.
 */
export function connect(onStatus: (status: ConnectionStatus) => void): Api {
  const dial = 'rostrum' in window ? dialDesktop : serverDialler(takeToken());

  async function establish(delayMs: number): Promise<Connection | 'refused'> {
    if (delayMs > 0) await new Promise((resolve) => setTimeout(resolve, delayMs));
    const connection = await dial();
    if (connection === 'unreachable') {
      if (delayMs === 0) onStatus('reconnecting');
      return establish(Math.min(delayMs * 2 || FIRST_RETRY_MS, LONGEST_RETRY_MS));
    }
    if (connection !== 'refused') connection.dropped.addEventListener('abort', reconnect);
    onStatus(connection === 'refused' ? 'refused' : 'connected');
    return connection;
  }

  function reconnect(): void {
    current = establish(FIRST_RETRY_MS);
    onStatus('reconnecting');
  }

  let current = establish(0);
  return createORPCClient<Api>({
    async call(path, input, options) {
      refuseLargeMessage(input);
      const connection = await unlessAborted(current, options.signal);
      if (connection === 'refused') throw new Error(REFUSED);
      return callOn(connection, path, input, options);
    },
  });
}

/** oRPC reports a dropped connection as an abort, which callers would take for their own and ignore. */
async function callOn({ link, dropped }: Connection, ...call: Parameters<Link['call']>): Promise<unknown> {
  const [path, input, { signal, ...options }] = call;
  signal?.throwIfAborted();
  // oRPC tells the engine of an abort, and on a dropped connection that throws where nobody can catch it.
  const stopping = new AbortController();
  signal?.addEventListener('abort', () => dropped.aborted || stopping.abort(signal.reason));
  const explain = (error: unknown): unknown => (dropped.aborted ? new Error(LOST, { cause: error }) : error);
  try {
    const output = await unlessAborted(
      link.call(path, input, { ...options, signal: stopping.signal }),
      dropped,
    );
    if (!isStream(output)) return output;
    return mapEventIterator(output, {
      value: async (value) => value,
      error: async (error) => explain(error),
    });
  } catch (error) {
    throw explain(error);
  }
}

function isStream(output: unknown): output is AsyncIterator<unknown> {
  return typeof output === 'object' && output !== null && Symbol.asyncIterator in output;
}

function unlessAborted<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal?.reason);
    if (signal?.aborted) abort();
    signal?.addEventListener('abort', abort);
    work.then(resolve, reject).finally(() => signal?.removeEventListener('abort', abort));
  });
}

function signalOnClose(channel: EventTarget): AbortSignal {
  const closed = new AbortController();
  channel.addEventListener('close', () => closed.abort());
  return closed.signal;
}

async function dialDesktop(): Promise<Connection> {
  const { port1: port, port2: enginePort } = new MessageChannel();
  const link = new PortLink({ port, ...sendingInPieces((piece) => port.postMessage(piece)) });
  const connection = { dropped: signalOnClose(port), link };
  window.postMessage(CONNECT_CHANNEL, '*', [enginePort]);
  port.start();
  return connection;
}

function serverDialler(token: string): Connect {
  const address = `${location.origin}${SOCKET_PATH}?${new URLSearchParams({ [TOKEN_PARAMETER]: token })}`;
  return async () => {
    const websocket = new WebSocket(address.replace(/^http/, 'ws'));
    websocket.binaryType = 'arraybuffer';
    const dropped = signalOnClose(websocket);
    await new Promise((settle) => {
      websocket.addEventListener('open', settle);
      websocket.addEventListener('close', settle);
    });
    const inPieces = sendingInPieces((piece) => websocket.send(piece));
    if (!dropped.aborted) return { dropped, link: new SocketLink({ websocket, ...inPieces }) };

    // A browser hides why a WebSocket failed, but not why a request did.
    const response = await fetch(address).catch(() => null);
    return response?.status === 401 || response?.status === 403 ? 'refused' : 'unreachable';
  };
}

/** Moves the token from the address bar, where it would be copied and shared, into this origin's storage. */
function takeToken(): string {
  const url = new URL(location.href);
  const given = url.searchParams.get(TOKEN_PARAMETER);
  try {
    if (given === null) return localStorage.getItem(TOKEN_KEY) ?? '';
    localStorage.setItem(TOKEN_KEY, given);
    url.searchParams.delete(TOKEN_PARAMETER);
    history.replaceState(history.state, '', url);
  } catch {
    // With storage blocked, only the address can carry the token through a reload.
  }
  return given ?? '';
}
