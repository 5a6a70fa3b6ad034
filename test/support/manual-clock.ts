/** A clock that moves only when told to. */
export function manualClock(start: string | number) {
  let now = new Date(start).getTime();
  const sleepers = new Set<{ until: number; wake: () => void }>();
  return {
    now: () => now,
    sleep: (durationMs, signal?) =>
      new Promise<void>((wake, reject) => {
        signal?.throwIfAborted();
        const sleeper = { until: now + durationMs, wake };
        sleepers.add(sleeper);
        signal?.addEventListener('abort', () => {
          sleepers.delete(sleeper);
          reject(signal.reason);
        });
      }),
    advance(durationMs) {
      now += durationMs;
      for (const sleeper of sleepers) {
        if (sleeper.until > now) continue;
        sleepers.delete(sleeper);
        sleeper.wake();
      }
    },
  };
}
