// Loaded into the built command with --import. It logs each time that the main thread is late for a timer.
import { appendFileSync, readFileSync } from 'node:fs';
import { isMainThread } from 'node:worker_threads';

const TICK_MS = 5;
const WORTH_LOGGING_MS = 15;

/** Linux tells how long a thread has run, and how long it has waited for a core that other programs were using. */
function times() {
  const stats = process.platform === 'linux' ? readFileSync('/proc/thread-self/schedstat', 'utf8') : '0 0';
  const [cpuMs, queuedMs] = stats.split(' ').map((nanoseconds) => nanoseconds / 1e6);
  return { cpuMs, heldMs: performance.now() - queuedMs };
}

if (isMainThread) {
  let last = times();
  setInterval(() => {
    const now = times();
    const stall = { heldMs: now.heldMs - last.heldMs - TICK_MS, cpuMs: now.cpuMs - last.cpuMs };
    if (stall.heldMs > WORTH_LOGGING_MS) appendFileSync(process.env.STALL_LOG, `${JSON.stringify(stall)}\n`);
    last = now;
  }, TICK_MS).unref();
}
