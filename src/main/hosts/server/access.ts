import { randomBytes, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { SOCKET_PATH, TOKEN_PARAMETER } from '../../../shared/bridge';

// Any port, so that an SSH tunnel works: DNS rebinding changes only the name.
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;

export type Access =
  { to: 'page'; path: string } | { to: 'api' } | { to: 'nothing'; status: 400 | 401 | 403; why: string };

export function newToken(): string {
  return randomBytes(32).toString('base64url');
}

/** The page's files hold no data and must load again on a reload, so only the API asks for the token. */
export function accessOf(request: IncomingMessage, token: string): Access {
  const { host = '', origin } = request.headers;
  if (!LOOPBACK_HOST.test(host)) {
    return { to: 'nothing', status: 403, why: 'Rostrum answers only at 127.0.0.1 or localhost.' };
  }
  // Browsers always name the origin of a WebSocket. A script has none, and still needs the token.
  if (origin !== undefined && origin !== `http://${host}`) {
    return { to: 'nothing', status: 403, why: 'Rostrum answers only its own page.' };
  }

  const url = request.url?.startsWith('/') ? URL.parse(`http://${host}${request.url}`) : null;
  if (!url) return { to: 'nothing', status: 400, why: 'That is not an address.' };
  if (url.pathname !== SOCKET_PATH) return { to: 'page', path: url.pathname };
  if (isSame(url.searchParams.get(TOKEN_PARAMETER) ?? '', token)) return { to: 'api' };
  return { to: 'nothing', status: 401, why: 'Open the address that "rostrum serve" printed.' };
}

function isSame(given: string, token: string): boolean {
  const [left, right] = [Buffer.from(given), Buffer.from(token)];
  return left.length === right.length && timingSafeEqual(left, right);
}
