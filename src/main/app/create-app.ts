import { messageOf } from '../../shared/errors';
import type { Clock } from '../../shared/time';
import { requireStartable } from '../features/backup/restore';
import type { Host } from '../platform/host';
import { createCore } from './core';
import { createRouter, type ApiRouter } from './router';

/** The engine behind its API, for the hosts that show a page. */
export interface App {
  router: ApiRouter;
  close(): Promise<void>;
}

/** What goes wrong with no call to reject. */
export interface AppListeners {
  /** Once, when the database is found to be damaged. */
  onDamage(error: unknown): void;
  /** The monitor goes on, and a fault that it keeps meeting is told once. */
  onMonitorFault(error: unknown): void;
}

export function createApp(host: Host, { onDamage, onMonitorFault }: AppListeners): App {
  requireStartable(host.home);
  const clock: Clock = {
    now: () => host.clock.now(),
    // Background work wakes from here, and most of it writes.
    async sleep(durationMs, signal) {
      await host.clock.sleep(durationMs, signal);
      await core.longWrites.over();
      signal?.throwIfAborted();
    },
  };
  // Most replies are stored as soon as they have come.
  const fetch: Host['fetch'] = (...request) => host.fetch(...request).finally(() => core.longWrites.over());
  const core = createCore({ ...host, clock, fetch });
  const { upkeep } = core.backups;
  let lastFault = '';
  upkeep.onDamage = onDamage;
  core.watch.monitor.onFault = (error) => {
    upkeep.notice(error);
    if (messageOf(error) !== lastFault) onMonitorFault(error);
    lastFault = messageOf(error);
  };
  core.start();
  const closing = new AbortController();
  const delivering = core.delivery.keepDelivering(closing.signal);
  return {
    router: createRouter(core),
    async close() {
      closing.abort();
      await delivering;
      await core.close();
    },
  };
}
