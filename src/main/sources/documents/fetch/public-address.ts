import { lookup } from 'node:dns/promises';
import ipaddr from 'ipaddr.js';
import { SourceFailure } from '../../web/failure';

/** Gives every address of a host's name. */
export type Resolver = (hostname: string) => Promise<string[]>;

export const systemResolver: Resolver = async (hostname) =>
  (await lookup(hostname, { all: true })).map(({ address }) => address);

const LOCAL_NAME = /^[^.]*$|\.(?:localhost|local|localdomain|internal|intranet|lan|home|corp|arpa)$/;
const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3');

const notPublic = (): SourceFailure => new SourceFailure('is not a public web address', { code: 'refused' });

function isPublic(address: string): boolean {
  if (!ipaddr.isValid(address)) return false;
  const parsed = ipaddr.process(address);
  return parsed.range() === 'unicast' && (parsed.kind() === 'ipv4' || parsed.match(GLOBAL_IPV6));
}

/**
 * The link as it will be asked for, if nothing in it points at a private network. It is always HTTPS, since a
 * certificate ties the name to the server even where the host's fetch looks the name up for itself.
 */
export function publicUrl(link: string, base?: URL): URL {
  const url = URL.parse(link, base?.href);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.port) throw notPublic();
  const host = url.hostname.replace(/^\[|\]$|\.+$/g, '');
  if (ipaddr.isValid(host) ? !isPublic(host) : LOCAL_NAME.test(host)) throw notPublic();
  url.protocol = 'https:';
  url.hash = '';
  return url;
}

/** The addresses to connect to. One private address among them refuses the name. */
export async function publicAddresses({ hostname }: URL, resolve: Resolver): Promise<string[]> {
  const addresses = await resolve(hostname.replace(/^\[|\]$/g, '')).catch((cause: unknown) => {
    throw new SourceFailure('could not be reached', { cause });
  });
  if (addresses.length === 0 || !addresses.every(isPublic)) throw notPublic();
  return addresses;
}

/** Makes Node's fetch connect to the addresses that were checked, and not look the name up again. It keeps the user's proxy. */
export async function pinnedTo(addresses: readonly string[]): Promise<object> {
  const { getGlobalDispatcher, interceptors } = await import('undici');
  const records = addresses.map((address) => ({
    address,
    family: address.includes(':') ? (6 as const) : (4 as const),
    ttl: 60_000,
  }));
  return getGlobalDispatcher().compose(
    interceptors.dns({ lookup: (_origin, _options, answer) => answer(null, records) }),
  );
}
