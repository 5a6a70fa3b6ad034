import { randomUUID } from 'node:crypto';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { unavailable } from '../../shared/errors';
import type { Clock } from '../../shared/time';
import type { Host, Secrets } from './host';

export const systemClock: Clock = {
  // oxlint-disable-next-line no-restricted-properties -- the one place that reads the real time
  now: () => Date.now(),
  sleep: (durationMs, signal) => delay(durationMs, undefined, { signal }),
};

/** `ROSTRUM_HOME`, else a subfolder of what Electron calls `userData`, so that every host finds the same data. */
export function dataFolder(env: Host['env'], platform: NodeJS.Platform = process.platform): string {
  if (env.ROSTRUM_HOME) return resolve(env.ROSTRUM_HOME);
  const appData =
    platform === 'win32'
      ? env.APPDATA || join(homedir(), 'AppData', 'Roaming')
      : platform === 'darwin'
        ? join(homedir(), 'Library', 'Application Support')
        : env.XDG_CONFIG_HOME || join(homedir(), '.config');
  return join(appData, 'Rostrum', 'data');
}

export function memorySecrets(): Secrets {
  const secrets = new Map<string, string | null>();
  return {
    get: async (name) => secrets.get(name) ?? null,
    set: async (name, secret) => void secrets.set(name, secret),
    storage: async () => ({ keptIn: 'memory', canOnlyObscure: false, obscuredKeys: 0 }),
    saveObscured: () => Promise.reject(unavailable('Only the desktop app can save keys.')),
  };
}

/** A host on this process's clock, network and environment. */
export function systemHost(kind: Host['kind'], offline: boolean): Host {
  const { env } = process;
  const [home, processId] = [dataFolder(env), randomUUID()];
  return { kind, offline, env, home, processId, clock: systemClock, fetch, secrets: memorySecrets() };
}
