import { net } from 'electron';

/** Follows the system's proxy settings, which Node's fetch does not. */
export const systemFetch: typeof fetch = async (input, init) => {
  const url = new URL(input instanceof Request ? input.url : input);
  // `net.fetch` would also read files, and users type some of these addresses.
  if (url.protocol !== 'https:' && url.protocol !== 'http:') {
    throw new TypeError(`Only http and https addresses can be fetched, not ${url.protocol}`);
  }
  // Chromium's cache could answer with old prices.
  const options = { cache: 'no-store', ...init, bypassCustomProtocolHandlers: true } as const;
  return net.fetch(input instanceof Request ? input : url.href, options);
};
