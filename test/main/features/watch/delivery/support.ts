import { onTestFinished } from 'vitest';
import { createCore } from '../../../../../src/main/app/core';
import type { Host } from '../../../../../src/main/platform/host';
import { memorySecrets } from '../../../../../src/main/platform/system-host';
import { manualClock } from '../../../../support/manual-clock';
import { tempFolder } from '../../../../support/temp-folder';

let lastId = 0;

export const anAlert = (changes = {}) => ({
  alertId: ++lastId,
  symbol: 'BTC/USDT',
  title: 'BTC/USDT fell 9.1% to 18,541',
  body: 'Verdict: SELL, was HOLD.',
  sessionId: 'session-1',
  ...changes,
});

/** One process's core. It asks no market, so only the addresses that a test gives it are reached. */
export function deliveringCore(options: Partial<Host> = {}) {
  const host = {
    kind: 'terminal' as const,
    home: tempFolder(),
    offline: false,
    clock: manualClock('2024-03-30T12:00Z'),
    fetch,
    env: {},
    secrets: memorySecrets(),
    ...options,
  };
  const core = createCore(host);
  onTestFinished(() => core.close());
  const { delivery, settings } = core;
  const tick = (afterMs = 0) => {
    (host.clock as ReturnType<typeof manualClock>).advance(afterMs);
    return delivery.deliverDue(new AbortController().signal);
  };
  return {
    host,
    core,
    delivery,
    tick,
    raise(changes = {}) {
      delivery.enqueue(anAlert(changes));
      return tick();
    },
    status: async (name: string) => (await delivery.channels()).find(({ channel }) => channel === name),
    configure: (changes) => settings.update({ delivery: { ...settings.get().delivery, ...changes } }),
  };
}
