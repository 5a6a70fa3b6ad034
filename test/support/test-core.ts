import { onTestFinished } from 'vitest';
import { createCore, type Core } from '../../src/main/app/core';
import { memorySecrets, systemClock } from '../../src/main/platform/system-host';
import { generatedCandles, toCsv } from './generated-candles';
import { tempFolder } from './temp-folder';

/** So that a slip in a test can't reach another machine. */
const loopbackOnly: typeof fetch = (input, init) => {
  const { hostname } = new URL(input instanceof Request ? input.url : input);
  return hostname === '127.0.0.1'
    ? fetch(input, init)
    : Promise.reject(new Error(`${hostname} is not loopback`));
};

export interface TestCoreOptions {
  /** The stand-in's address. Without one the core is offline. */
  mirror?: string;
  home?: string;
  /** Freezes the time; waits still pass in real time. */
  now?: string | (() => number);
  env?: Record<string, string>;
}

/** The real engine on an empty data folder, closed when the calling test ends. */
export function testCore({ mirror, home = tempFolder(), now, env = {} }: TestCoreOptions = {}) {
  const core = createCore({
    kind: 'terminal',
    home,
    offline: !mirror,
    clock: { ...systemClock, ...(now && { now: typeof now === 'string' ? () => Date.parse(now) : now }) },
    fetch: loopbackOnly,
    env: { ...env, ...(mirror && { ROSTRUM_DATA_MIRROR: mirror }) },
    secrets: memorySecrets(),
  });
  onTestFinished(() => core.close());
  return core;
}

export const asFile = (name: string, text: string | Buffer) => ({
  name,
  base64: Buffer.from(text).toString('base64'),
});

/** The data part of a request for a debate on generated prices. */
export function onGenerated(symbol: string, options: Parameters<typeof generatedCandles>[0] = {}) {
  const candles = generatedCandles({ weekdaysOnly: !symbol.includes('/'), ...options });
  return { symbol, file: asFile('prices.csv', toCsv(candles)) };
}

export async function untilEnded(core: Core, id: string) {
  await Array.fromAsync(core.running.watch(id));
  return core.sessions.read(id);
}

export async function debateToEnd(core: Core, request) {
  return untilEnded(core, core.debates.start(await core.debates.prepare(request)));
}
