import type { Core } from '../../../../src/main/app/core';
import { CallStore } from '../../../../src/main/features/record/call-store';
import { resultOf } from '../../../../src/main/features/record/scoring/outcome';
import { horizonEnd } from '../../../../src/shared/record/call';
import { DEFAULT_COSTS } from '../../../../src/shared/record/costs';
import { DAY_MS, HOUR_MS } from '../../../../src/shared/time';

/** Invents scored calls like a session's own, an hour apart and all known before it. */
export async function storeEarlierCalls({ record, database, log }: Core, sessionId: string, count: number) {
  await record.catchUp({ offline: true });
  const calls = new CallStore(database);
  const [own, [{ source }]] = [calls.ofSession(sessionId), calls.due(Number.MAX_SAFE_INTEGER, { sessionId })];
  log.atomically(() => {
    for (let index = 1; index <= count; index++) {
      const asOfMs = own.call.asOfMs - own.call.horizonDays * DAY_MS - index * HOUR_MS;
      const [id, call] = [`earlier-${index}`, { ...own.call, asOfMs, madeAtMs: asOfMs }];
      const [change, knownAtMs] = [index % 2 ? 0.05 : -0.05, horizonEnd(call)];
      const outcome = {
        entryAtMs: asOfMs,
        entry: 1,
        exitAtMs: knownAtMs,
        exit: 1 + change,
        change,
        knownAtMs,
      };
      calls.add({ sessionId: id, record: own.record, question: id, call }, source);
      calls.score(id, outcome, resultOf(call.action, change, DEFAULT_COSTS), knownAtMs);
    }
  });
}
