import { unescape } from 'node:querystring';
import { DAY_MS, type Clock } from '../../../../shared/time';
import { CHANNEL_NAMES, type RemoteChannel } from '../../../../shared/watch/delivery/channels';
import { requestedWaitMs } from '../../../models/faults/rate-hints';
import { SERVICES } from './services';

const TIMEOUT_MS = 15_000;
const REPLY_LIMIT_BYTES = 64 * 1024;

/** Why a message did not arrive. It is stored and shown, so it never quotes an address or a reply. */
export class SendFailure extends Error {
  override readonly name = 'SendFailure';
  /** Trying again will not help until the user mends something. */
  readonly lasting: boolean;
  /** How long the service asked to be left alone. */
  readonly waitMs: number | null;

  constructor(message: string, { lasting = false, waitMs = null as number | null } = {}) {
    super(message);
    this.lasting = lasting;
    this.waitMs = waitMs;
  }
}

interface Network {
  fetch: typeof fetch;
  clock: Clock;
}

/** Resolves once the service has the message. Rejects with a `SendFailure`, or the signal's reason. */
export async function post(
  { fetch, clock }: Network,
  channel: RemoteChannel,
  { url, json }: { url: URL; json: object },
  signal: AbortSignal,
): Promise<void> {
  const name = CHANNEL_NAMES[channel];
  const over = new AbortController();
  clock.sleep(TIMEOUT_MS, over.signal).then(
    () => over.abort(),
    () => {},
  );
  try {
    const { address, headers } = withoutLogin(url);
    const response = await fetch(address, {
      method: 'POST',
      headers: { ...headers, 'content-type': 'application/json' },
      body: JSON.stringify(json),
      // A redirect could take the message, and the login, to someone else.
      redirect: 'manual',
      credentials: 'omit',
      signal: AbortSignal.any([signal, over.signal]),
    });
    const failure = failureIn(channel, response, await startOfReply(response), clock.now());
    if (failure) throw failure;
  } catch (error) {
    if (error instanceof SendFailure) throw error;
    signal.throwIfAborted();
    if (over.signal.aborted) throw new SendFailure(`${name} did not answer in time.`);
    throw new SendFailure(`${name} could not be reached${codeOf(error)}.`);
  } finally {
    over.abort();
  }
}

/** `fetch` refuses an address with a login in it, and would quote it in the error. */
function withoutLogin(url: URL): { address: string; headers: Record<string, string> } {
  if (!url.username && !url.password) return { address: url.href, headers: {} };
  const login = Buffer.from(unescape(`${url.username}:${url.password}`)).toString('base64');
  const address = Object.assign(new URL(url), { username: '', password: '' }).href;
  return { address, headers: { authorization: `Basic ${login}` } };
}

async function startOfReply({ body }: Response): Promise<string> {
  let reply = Buffer.alloc(0);
  for await (const chunk of body ?? []) {
    reply = Buffer.concat([reply, chunk]);
    if (reply.length > REPLY_LIMIT_BYTES) break;
  }
  return reply.toString();
}

function failureIn(
  channel: RemoteChannel,
  response: Response,
  reply: string,
  now: number,
): SendFailure | null {
  const { status, headers, ok } = response;
  const { advice, receipt } = SERVICES[channel];
  const name = CHANNEL_NAMES[channel];
  if (ok) {
    if (!receipt || receipt.test(reply)) return null;
    return new SendFailure(`The reply was not ${name}'s. Check the address, or sign in to this network.`);
  }
  if (status >= 300 && status < 400) {
    const why = `${name} answered with a redirect, which is not followed. Give the final address.`;
    return new SendFailure(why, { lasting: true });
  }
  if (status === 408 || status === 425 || status === 429 || status >= 500) {
    // Discord and Telegram give the wait in the body, in seconds.
    const inBodyMs = Math.ceil(Number(/"retry_after":\s*(\d+(?:\.\d+)?)/.exec(reply)?.[1] ?? 0) * 1000);
    const waitMs = Math.min(Math.max(requestedWaitMs(headers, '', now) ?? 0, inBodyMs), DAY_MS);
    const problem = status === 429 ? 'is limiting messages' : 'is having trouble';
    return new SendFailure(`${name} ${problem} (HTTP ${status}).`, { waitMs });
  }
  const mend = advice.find(([pattern]) => pattern.test(reply))?.[1] ?? 'Check its address.';
  return new SendFailure(`${name} refused the message (HTTP ${status}). ${mend}`, { lasting: true });
}

/** Only the code, since the rest of a network error may hold the address. */
function codeOf(error: unknown): string {
  const { code } = ((error as Error).cause ?? {}) as NodeJS.ErrnoException;
  return code ? ` (${code})` : '';
}
