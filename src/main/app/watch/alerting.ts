import type { Candle } from '../../../shared/market';
import type { Session } from '../../../shared/debate/session';
import type { Changes } from '../../../shared/watch/views';
import { changesBetween } from '../../watch/changes';
import type { Entry } from '../../watch/entry';
import { restatement } from '../../watch/restated';
import { saveAlert, type AlertContent, type StoredAlert } from '../../watch/store/alerts';
import { changeEntry, readEntries } from '../../watch/store/entries';
import { problemOf, untoldOutages } from '../../watch/trouble';
import { writeOutage } from '../../watch/wording';
import type { WatchParts } from './parts';

/** Puts the alert in the inbox, or changes it there, and unless told otherwise sends it. Call it in a transaction. */
export function publish(
  { database, delivery, published }: WatchParts,
  alert: Omit<StoredAlert, 'id'> & { id?: number },
  { send = true } = {},
): number {
  const alertId = saveAlert(database, alert);
  const { title, body, sessionId } = alert.content;
  if (send) delivery.enqueue({ alertId, symbol: alert.symbol, title, body, sessionId });
  published(alertId);
  return alertId;
}

/** An alert that has no trigger and no debate. Call it in a transaction. */
export function notify(parts: WatchParts, { id, instrument }: Entry, content: AlertContent): number {
  const about = { entryId: id, symbol: instrument.symbol, atMs: parts.clock.now() };
  return publish(parts, { ...about, modelAt: null, modelTurn: null, content });
}

/** One alert for all long outages, since to someone who is away from the list, silence means a quiet market. */
export function tellOutages(parts: WatchParts): number | null {
  const { database, clock, log } = parts;
  return log.atomically(() => {
    const atMs = clock.now();
    const failing = untoldOutages(readEntries(database), atMs);
    const [first] = failing;
    if (!first) return null;
    for (const { id } of failing) changeEntry(database, id, (entry) => ({ ...entry, outageToldAt: atMs }));
    const problems = failing.map((entry) => ({
      symbol: entry.instrument.symbol,
      message: problemOf(entry) ?? '',
    }));
    return notify(parts, first, writeOutage(first.instrument.symbol, problems));
  });
}

/** `candles` are the later debate's. */
export function changesSince(earlier: Session, later: Session, candles: readonly Candle[]): Changes {
  const { bars, facts } = earlier.dossier;
  const close = facts.find(({ id }) => id === 'price.close')?.value;
  return changesBetween(
    earlier,
    later,
    close ? restatement(candles, Date.parse(bars.lastClosedAt), close) : 1,
  );
}
