import type { Clock } from '../../../shared/time';

export interface Patience {
  firstTokenMs: number;
  nextTokenMs: number;
}

export interface Watchdog {
  /** Aborts when the silence has lasted too long, and on `stop`. */
  signal: AbortSignal;
  timedOut(): boolean;
  heard(): void;
  stop(): void;
}

export function startWatchdog(clock: Clock, patience: Patience): Watchdog {
  const controller = new AbortController();
  let deadline = clock.now() + patience.firstTokenMs;
  let timedOut = false;

  async function watch(): Promise<void> {
    // In steps, because the first token brings the deadline forward.
    while (clock.now() < deadline) {
      await clock.sleep(Math.min(deadline - clock.now(), patience.nextTokenMs), controller.signal);
    }
    timedOut = !controller.signal.aborted;
    controller.abort();
  }
  // It rejects only when stopped.
  watch().catch(() => undefined);

  return {
    signal: controller.signal,
    timedOut: () => timedOut,
    heard: () => void (deadline = clock.now() + patience.nextTokenMs),
    stop: () => controller.abort(),
  };
}
