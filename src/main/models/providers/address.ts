import { badInput } from '../../../shared/errors';

const HOST_AND_PORT = /^([\w.-]+|\[[\da-f:]+\]):\d+(\/|$)/i;
const LOOPBACK = /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/;
const PRIVATE_IPV4 = /^(10\.\d+|192\.168|172\.(1[6-9]|2\d|3[01]))\.\d+\.\d+$/;
const PRIVATE_NAME = /^[^.[]+$|\.(local|lan|internal|localhost)$|^\[f[cd][\da-f]{2}:/;

/** The messages never repeat the address, because a key may have been pasted into it. */
export function parseAddress(typed: string): URL {
  const text = typed.trim();
  const url = URL.parse(HOST_AND_PORT.test(text) ? `http://${text}` : text);
  if (!url || !['http:', 'https:'].includes(url.protocol)) {
    throw badInput("The model's address is not a web address; write it like http://127.0.0.1:11434/v1.");
  }
  if (url.username || url.password || url.search || url.hash) {
    throw badInput(
      "The model's address may not hold a name, a password or a query; remove them, and give the key in Settings or in ROSTRUM_API_KEY.",
    );
  }
  return url;
}

/** The path without a trailing slash, or the route that people often paste with it. */
export function basePath(url: URL): string {
  return url.pathname.replace(/\/+$/, '').replace(/\/(chat\/completions|api\/chat)$/, '');
}

export function isLoopback(url: URL): boolean {
  return LOOPBACK.test(url.hostname);
}

/** On this machine or its private network. */
export function isNearby(url: URL): boolean {
  return isLoopback(url) || PRIVATE_IPV4.test(url.hostname) || PRIVATE_NAME.test(url.hostname);
}
