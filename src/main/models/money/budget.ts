import { badInput } from '../../../shared/errors';
import type { ModelChoice, ModelLimits, Usage } from '../../../shared/models';
import { forOwner, orInTerminal, say, type Message } from '../../../shared/message';
import { ModelFault, type ModelCall, type ModelsHost, type Overrides } from '../models';
import { serverOf } from '../providers/server';
import { fitsCaps } from './caps';
import {
  chargeAbandoned,
  insertReservation,
  settleCharge,
  type Reservation,
  type Settlement,
} from './charges';
import { priceOf } from './prices';

/** Another process's call settles unannounced, so a waiting call looks again this often. */
const LOOK_AGAIN_MS = 500;

export function limitsWith(host: ModelsHost, overrides: Overrides): ModelLimits {
  const limits = host.limits();
  const {
    debateUsd = limits.debateUsd,
    debateTokens = limits.debateTokens,
    concurrency = limits.concurrency,
  } = overrides;
  return { ...limits, debateUsd, debateTokens, concurrency };
}

export function unkeepable(model: string): Message {
  const advice = say` Enter its price in Settings${orInTerminal('"rostrum spending price"')}, or start without a budget and rely on the token caps.`;
  return say`A budget in dollars can't be kept with ${model}, whose price is unknown.${forOwner(advice)}`;
}

/** For calls that have no estimate, which would refuse the budget itself. */
export function requireKeepableBudget(
  host: ModelsHost,
  budgetUsd: string | undefined,
  voices: readonly (ModelChoice | null)[],
  spent?: Usage,
): void {
  if (budgetUsd === undefined) return;
  if (spent?.costUsd === null) {
    throw badInput(
      "A budget in dollars can't be kept, because the price of some earlier calls is unknown. Go on without a budget, and rely on the caps in Settings.",
    );
  }
  for (const choice of voices.filter((voice) => voice !== null)) {
    const server = serverOf(choice);
    // A provider that publishes its prices is asked for them before the first call.
    if (!server.preset.publishesPrices && !priceOf(host, server, choice.model)) {
      throw badInput(unkeepable(choice.model));
    }
  }
}

/** Holds the caps across calls and processes, by reserving each attempt's worst case before it is sent. */
export class Budget {
  /** Settlements that could not be written yet, by charge. Left reserved, they would hold up later calls. */
  private readonly unsaved = new Map<number, Settlement | null>();
  private readonly waiting = new Set<AbortController>();

  constructor(private readonly host: ModelsHost) {}

  /** Gives the charge's id. Waits while only other calls' reservations are in the way. */
  async reserve(
    reservation: Reservation,
    call: Pick<ModelCall<unknown>, 'overrides' | 'signal' | 'onProgress'>,
  ): Promise<number> {
    const { host } = this;
    // The price was removed since the start, or its provider did not publish it after all.
    if (reservation.nanoUsd === null && call.overrides.debateUsd !== undefined) {
      throw new ModelFault('over-budget', unkeepable(reservation.model));
    }
    const tryToReserve = host.database.transaction(() =>
      fitsCaps(host, limitsWith(host, call.overrides), reservation)
        ? insertReservation(host, reservation)
        : null,
    );
    for (let looks = 0; ; looks++) {
      call.signal.throwIfAborted();
      for (const [id, settlement] of this.unsaved) this.settle(id, settlement);
      chargeAbandoned(host);
      const id = tryToReserve.immediate();
      if (id !== null) return id;
      if (looks === 0) call.onProgress({ kind: 'queued' });
      await this.nextChance(call.signal);
    }
  }

  /** `store` runs in the same transaction, so that no reply is paid for without being kept. */
  settle(id: number, settlement: Settlement | null, store?: () => void): void {
    this.unsaved.set(id, settlement);
    this.host.database
      .transaction(() => {
        settleCharge(this.host, id, settlement);
        store?.();
      })
      .immediate();
    this.unsaved.delete(id);
    for (const waiter of this.waiting) waiter.abort();
  }

  private async nextChance(signal: AbortSignal): Promise<void> {
    const waiter = new AbortController();
    this.waiting.add(waiter);
    // Being woken and being stopped both reject; the caller checks its signal.
    await this.host.clock
      .sleep(LOOK_AGAIN_MS, AbortSignal.any([signal, waiter.signal]))
      .catch(() => undefined);
    this.waiting.delete(waiter);
  }
}
