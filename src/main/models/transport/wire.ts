import type { OpenAI } from 'openai';
import { cappedBody } from '../../../shared/capped-body';
import { MAX_MODEL_REPLY_BYTES } from '../../../shared/limits';
import type { Server } from '../providers/server';
import { OversizeReply, ServerError } from './chat';

/** The way to one server, for one request. */
export interface Wire {
  server: Server;
  baseUrl: string;
  key: string | null;
  fetch: typeof fetch;
  signal: AbortSignal;
  onResponse?(response: Response): void;
}

/** The longest delay that a timer takes. The watchdog decides when to give up. */
const NO_TIMEOUT_MS = 2 ** 31 - 1;

/**
 * Node's fetch gives up after five silent minutes, which a model on a CPU can need to read its prompt.
 * The usual dispatcher is kept, as it holds the user's proxy.
 */
async function withoutNodeTimeouts(): Promise<object> {
  const { getGlobalDispatcher } = await import('undici');
  const dispatcher = getGlobalDispatcher().compose(
    (dispatch) => (options, handler) => dispatch({ ...options, headersTimeout: 0, bodyTimeout: 0 }, handler),
  );
  return { dispatcher };
}

/** Sets every header itself, since the `openai` client adds some from the environment, and follows no redirect. */
async function request(wire: Wire, url: Parameters<typeof fetch>[0], init?: RequestInit): Promise<Response> {
  const headers = new Headers({ accept: 'application/json', 'user-agent': 'Rostrum' });
  if (init?.body) headers.set('content-type', 'application/json');
  if (wire.key !== null) headers.set('authorization', `Bearer ${wire.key}`);
  if (wire.key !== null && wire.server.preset.id === 'anthropic') {
    // Its model list belongs to its own API, which takes the key this way.
    headers.set('x-api-key', wire.key);
    headers.set('anthropic-version', '2023-06-01');
  }
  const { fetch } = wire;
  const response = await fetch(url, {
    method: init?.method ?? 'GET',
    body: init?.body ?? null,
    headers,
    signal: wire.signal,
    redirect: 'manual',
    ...(wire.server.local && (await withoutNodeTimeouts())),
  });
  wire.onResponse?.(response);
  if (!response.body) return response;
  const body = cappedBody(response, MAX_MODEL_REPLY_BYTES, () => new OversizeReply());
  // A `Response` can't be made with a status past 599, which some proxies send.
  return new Response(body, { status: Math.min(response.status, 599), headers: response.headers });
}

/** The package is slow to import, so it is loaded on first use. */
export async function openAiClient(wire: Wire): Promise<OpenAI> {
  const { OpenAI } = await import('openai');
  return new OpenAI({
    baseURL: wire.baseUrl,
    apiKey: 'set-per-request',
    adminAPIKey: null,
    organization: null,
    project: null,
    webhookSecret: null,
    logLevel: 'off',
    maxRetries: 0,
    timeout: NO_TIMEOUT_MS,
    fetch: (url, init) => request(wire, url, init),
  });
}

export async function responseOf(pending: { asResponse(): Promise<Response> }): Promise<Response> {
  try {
    return await pending.asResponse();
  } catch (error) {
    const { APIError } = await import('openai');
    if (!(error instanceof APIError) || typeof error.status !== 'number') throw error;
    throw new ServerError(error.status, error.error ?? error.message.replace(/^\d+ /, ''));
  }
}

/** Ollama's own API sits beside `/v1`. */
export async function viaOllama(wire: Wire, route: string, body?: object): Promise<Response> {
  const url = `${wire.baseUrl.replace(/\/(v1|api)$/, '')}/api/${route}`;
  const response = await request(wire, url, body && { method: 'POST', body: JSON.stringify(body) });
  if (response.ok) return response;
  const text = await response.text();
  let error: unknown;
  try {
    error = JSON.parse(text);
  } catch {
    error = text;
  }
  throw new ServerError(response.status, error);
}
