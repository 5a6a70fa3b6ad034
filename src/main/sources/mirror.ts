import { SOURCE_KEYS, type SourceKeyName } from '../../shared/settings/sources';
import { isLoopback } from '../models/providers/server';
import type { Services } from './services';

/** Sends `https://host/path` to `mirror/host/path` instead: for a caching proxy, or a stand-in on loopback. */
export function throughMirror(send: typeof fetch, mirror: string): typeof fetch {
  return (input, init) => {
    const url = new URL(input instanceof Request ? input.url : input);
    const mirrored = `${mirror.replace(/\/$/, '')}/${url.host}${url.pathname}${url.search}`;
    return send(input instanceof Request ? new Request(mirrored, input) : mirrored, init);
  };
}

/** Whether requests go to a mirror on another machine, which must never be sent a key or an email address. */
export function isMirroredElsewhere(env: Services['env']): boolean {
  const mirror = URL.parse(env.ROSTRUM_DATA_MIRROR ?? '');
  return mirror !== null && !isLoopback(mirror);
}

/** A source's key, or why none can be sent. */
export type KeyAccess = { key: string } | { detail: string; mend: string };

export function unlessMirrored({ env }: Services, source: SourceKeyName, key: string): KeyAccess {
  if (!isMirroredElsewhere(env)) return { key };
  const { name } = SOURCE_KEYS[source];
  return {
    detail: `The key for ${name} is never sent to a mirror on another machine.`,
    mend: `Unset ROSTRUM_DATA_MIRROR to use ${name}.`,
  };
}
