import { hostname } from 'node:os';
import type { ProviderId, Rates, Spending, SpendingRow, Usage } from '../../../shared/models';
import { HOUR_MS, isoDate } from '../../../shared/time';
import { mayBeAlive } from '../../store/leases';
import type { ModelsHost } from '../models';
import { costOf, nanoUsdOf, usdOf, type Tokens } from './prices';

export interface Amount extends Tokens {
  /** Null when the price is unknown. */
  nanoUsd: number | null;
}

export interface Reservation extends Amount {
  sessionId: string;
  provider: ProviderId;
  address: string;
  model: string;
}

export interface Settlement extends Amount {
  state: 'answered' | 'interrupted';
  durationMs: number;
}

/** For a holder whose death can't be seen: one on another machine, or one whose process id was reused. */
const ABANDONED_AFTER_MS = HOUR_MS;

export function insertReservation({ database, clock }: ModelsHost, reservation: Reservation): number {
  const at = clock.now();
  const { lastInsertRowid } = database
    .prepare(
      `INSERT INTO model_charges
         (session_id, at, day, provider, address, model, state, prompt_tokens, completion_tokens, nano_usd, machine, pid)
       VALUES (@sessionId, @at, @day, @provider, @address, @model, 'reserved', @promptTokens, @completionTokens,
               @nanoUsd, @machine, @pid)`,
    )
    .run({ ...reservation, at, day: isoDate(at), machine: hostname(), pid: process.pid });
  return Number(lastInsertRowid);
}

/** Null means that the server did no work. */
export function settleCharge({ database }: ModelsHost, id: number, settlement: Settlement | null): void {
  if (settlement === null) {
    database.prepare('DELETE FROM model_charges WHERE id = ?').run(id);
    return;
  }
  database
    .prepare(
      `UPDATE model_charges SET state = @state, prompt_tokens = @promptTokens, completion_tokens = @completionTokens,
         nano_usd = @nanoUsd, duration_ms = @durationMs WHERE id = @id`,
    )
    .run({ ...settlement, id });
}

/** Nobody knows how far a dead process's call got, so it is charged all that it reserved. */
export function chargeAbandoned({ database, clock }: ModelsHost): void {
  const reserved = database
    .prepare<[], { id: number; at: number; machine: string; pid: number }>(
      "SELECT id, at, machine, pid FROM model_charges WHERE state = 'reserved'",
    )
    .all();
  for (const { id, at, ...holder } of reserved) {
    if (clock.now() - at < ABANDONED_AFTER_MS && mayBeAlive(holder)) continue;
    database
      .prepare("UPDATE model_charges SET state = 'interrupted' WHERE id = ? AND state = 'reserved'")
      .run(id);
  }
}

export function amountOf(tokens: Tokens, rates: Rates | null): Amount {
  return { ...tokens, nanoUsd: rates && nanoUsdOf(costOf(rates, tokens)) };
}

interface Sums extends Tokens {
  calls: number;
  nanoUsd: number;
  unpriced: number;
}

const SUMS = `count(*) FILTER (WHERE state = 'answered') AS calls, total(prompt_tokens) AS promptTokens,
  total(completion_tokens) AS completionTokens, total(nano_usd) AS nanoUsd, count(*) - count(nano_usd) AS unpriced`;

export function usageOf(host: ModelsHost, sessionId: string): Usage {
  chargeAbandoned(host);
  const { nanoUsd, unpriced, ...counts } = host.database
    .prepare(
      `SELECT ${SUMS}, (SELECT count(*) FROM model_replies WHERE session_id = @sessionId AND reused) AS storedReplies
       FROM model_charges WHERE session_id = @sessionId AND state != 'reserved'`,
    )
    .get({ sessionId }) as Sums & { storedReplies: number };
  return { ...counts, costUsd: unpriced > 0 ? null : usdOf(nanoUsd).toNumber() };
}

export function spendingOf(host: ModelsHost): Spending {
  chargeAbandoned(host);
  // Priced and unpriced calls get rows of their own, so that the rows add up to the totals.
  const sums = host.database
    .prepare<[], Sums & Pick<SpendingRow, 'day' | 'provider' | 'model'>>(
      `SELECT day, provider, model, ${SUMS} FROM model_charges WHERE state != 'reserved'
       GROUP BY day, provider, model, nano_usd IS NULL ORDER BY day DESC, provider, model, unpriced`,
    )
    .all();
  const totalUsd = (period: string): string =>
    usdOf(sums.reduce((total, row) => total + (row.day.startsWith(period) ? row.nanoUsd : 0), 0)).toFixed();
  const unpricedTokens = (period: string): number =>
    sums
      .filter(({ day, unpriced }) => unpriced > 0 && day.startsWith(period))
      .reduce((total, row) => total + row.promptTokens + row.completionTokens, 0);
  const today = isoDate(host.clock.now());
  return {
    todayUsd: totalUsd(today),
    monthUsd: totalUsd(today.slice(0, 7)),
    todayTokens: unpricedTokens(today),
    monthTokens: unpricedTokens(today.slice(0, 7)),
    rows: sums.map(({ nanoUsd, unpriced, ...row }) => ({
      ...row,
      costUsd: unpriced > 0 ? null : usdOf(nanoUsd).toFixed(),
    })),
  };
}
