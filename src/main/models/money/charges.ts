import { hostname } from 'node:os';
import type { ProviderId } from '../../../shared/models';
import { HOUR_MS, isoDate } from '../../../shared/time';
import type { ModelsHost } from '../models';
import type { Tokens } from './prices';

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
  for (const { id, at, machine, pid } of reserved) {
    if (clock.now() - at < ABANDONED_AFTER_MS && (machine !== hostname() || isRunning(pid))) continue;
    database
      .prepare("UPDATE model_charges SET state = 'interrupted' WHERE id = ? AND state = 'reserved'")
      .run(id);
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
