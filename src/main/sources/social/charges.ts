import { total, type Decimal } from '../../../shared/decimal';
import type { SourceKeyName } from '../../../shared/settings/sources';
import { isoDate } from '../../../shared/time';
import type { Web } from '../web/web';

type ChargesHost = Pick<Web, 'database' | 'clock'>;

const monthOf = (timeMs: number): string => isoDate(timeMs).slice(0, 7);

/** In this UTC month, counting what is reserved. */
export function spentThisMonth({ database, clock }: ChargesHost, source: SourceKeyName): Decimal {
  const charges = database
    .prepare<[string, string], string>('SELECT usd FROM source_charges WHERE source = ? AND month = ?')
    .pluck()
    .all(source, monthOf(clock.now()));
  return total(charges);
}

/** Gives the charge's id, or null if it would pass the cap. One write transaction, so that other processes wait. */
export function reserveCharge(
  host: ChargesHost,
  source: SourceKeyName,
  usd: Decimal,
  capUsd: string,
): number | null {
  const { database, clock } = host;
  return database
    .transaction(() => {
      if (spentThisMonth(host, source).plus(usd).gt(capUsd)) return null;
      const at = clock.now();
      const { lastInsertRowid } = database
        .prepare('INSERT INTO source_charges (source, month, at, usd) VALUES (?, ?, ?, ?)')
        .run(source, monthOf(at), at, usd.toFixed());
      return Number(lastInsertRowid);
    })
    .immediate();
}

/** A charge that is never settled stays at its worst case, since nobody knows what the service billed. */
export function settleCharge({ database }: ChargesHost, id: number, usd: Decimal): void {
  database.prepare('UPDATE source_charges SET usd = ? WHERE id = ?').run(usd.toFixed(), id);
}
