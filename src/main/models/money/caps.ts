import { formatNumber } from '../../../shared/figures';
import { CAP_PERIODS, type Cap, type ModelLimits } from '../../../shared/models';
import { describeCap } from '../../../shared/model-wording';
import { isoDate } from '../../../shared/time';
import { advised, orInTerminal, say, type Message } from '../../../shared/message';
import { ModelFault, type ModelsHost } from '../models';
import type { Amount, Reservation } from './charges';
import { nanoUsdOf, usdOf } from './prices';

/** In a cap's own measure: billionths of a dollar, or tokens. */
interface Tally {
  spent: number;
  /** Reserved by calls in flight. */
  held: number;
}

/** A call that was not made, because it could have passed this cap. */
export class CapReached extends ModelFault {
  constructor(
    readonly cap: Cap,
    detail: string,
  ) {
    super('over-budget', advised(`The ${describeCap(cap)} is reached (${detail})`, adviceOf(cap)));
  }
}

/** The dollar caps that are set, and the token caps, which always are. */
export function capsOf(limits: ModelLimits): Cap[] {
  return CAP_PERIODS.flatMap((period) => {
    const usd = limits[`${period}Usd`];
    const tokens: Cap = { period, unit: 'tokens', amount: String(limits[`${period}Tokens`]) };
    return usd === null ? [tokens] : [{ period, unit: 'usd', amount: usd }, tokens];
  });
}

export function sizeOf({ unit, amount }: Cap): number {
  return unit === 'usd' ? nanoUsdOf(amount) : Number(amount);
}

/** What a call takes from a cap; null when the cap does not hold it. */
export function takenFrom({ unit }: Cap, { nanoUsd, promptTokens, completionTokens }: Amount): number | null {
  if (nanoUsd !== null) return unit === 'usd' && nanoUsd > 0 ? nanoUsd : null;
  // A call of unknown price costs something, so a dollar cap that is used up stops it too.
  return unit === 'usd' ? 1 : promptTokens + completionTokens;
}

export function tally(
  { database, clock }: ModelsHost,
  { period, unit }: Cap,
  sessionId: string | null,
): Tally {
  const today = isoDate(clock.now());
  const [where, value] =
    period === 'day'
      ? ['day = ?', today]
      : period === 'month'
        ? ['day >= ?', `${today.slice(0, 7)}-01`]
        : ['session_id = ?', sessionId];
  const [amount, price] =
    unit === 'usd' ? ['nano_usd', 'NOT NULL'] : ['prompt_tokens + completion_tokens', 'NULL'];
  const sql = `SELECT total(${amount}) FILTER (WHERE state != 'reserved') AS spent,
                      total(${amount}) FILTER (WHERE state = 'reserved') AS held
               FROM model_charges WHERE ${where} AND nano_usd IS ${price}`;
  return database.prepare(sql).get(value) as Tally;
}

/** Whether a call fits now, or may once others settle. Throws when it never can. */
export function fitsCaps(host: ModelsHost, limits: ModelLimits, call: Reservation): boolean {
  let fits = true;
  for (const cap of capsOf(limits)) {
    const taken = takenFrom(cap, call);
    if (taken === null) continue;
    const { spent, held } = tally(host, cap, call.sessionId);
    const room = sizeOf(cap) - spent - taken;
    if (room < 0) throw new CapReached(cap, detailOf(cap, spent, call));
    fits &&= held <= room;
  }
  return fits;
}

function detailOf({ unit }: Cap, spent: number, call: Reservation): string {
  const { model, nanoUsd } = call;
  if (unit === 'tokens') {
    const most = formatNumber(call.promptTokens + call.completionTokens, 0);
    return `the price of ${model} is unknown, ${formatNumber(spent, 0)} tokens are spent and the next call may take ${most}`;
  }
  return `${dollars(spent)} is spent${nanoUsd === null ? '' : ` and the next call may cost ${dollars(nanoUsd)}`}`;
}

function adviceOf({ period, unit }: Cap): Message {
  const raise = unit === 'usd' ? 'raise it in Settings' : 'enter the price or raise the cap in Settings';
  const inTerminal = (how: string): Message => say`${raise}${orInTerminal(how)}`;
  return period === 'debate'
    ? inTerminal(unit === 'usd' ? '--budget' : '--token-cap')
    : say`${inTerminal('"rostrum spending caps"')}, or wait for the next UTC ${period}`;
}

function dollars(nanoUsd: number): string {
  return `$${usdOf(nanoUsd).toSignificantDigits(3).toFixed()}`;
}
