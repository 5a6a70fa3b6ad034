import type { ModelLimits } from '../../../shared/models';
import { isoDate } from '../../../shared/time';
import { ModelFault, type ModelsHost } from '../models';
import type { Reservation } from './charges';
import { nanoUsdOf, usdOf } from './prices';

interface Tally {
  spent: number;
  /** Reserved by calls in flight. */
  held: number;
}

/** Whether a call fits now, or may once others settle. Throws when it never can. */
export function fitsCaps(host: ModelsHost, limits: ModelLimits, call: Reservation): boolean {
  if (call.nanoUsd === 0) return true;
  const today = isoDate(host.clock.now());
  const dollarCaps = [
    [
      'debate',
      limits.debateUsd,
      'session_id = ?',
      call.sessionId,
      'raise it in Settings (or, in a terminal, with --budget)',
    ],
    ['day', limits.dayUsd, 'day = ?', today, 'raise it in Settings or wait for the next UTC day'],
    ['month', limits.monthUsd, 'day >= ?', `${today.slice(0, 7)}-01`, 'raise it in Settings'],
  ] as const;

  let fits = true;
  for (const [period, capUsd, where, value, advice] of dollarCaps) {
    if (capUsd === null) continue;
    const { spent, held } = tally(host, 'nano_usd', where, value);
    // A call of unknown price costs something, so a cap that is used up stops it too.
    const room = nanoUsdOf(capUsd) - spent - (call.nanoUsd ?? 1);
    if (room < 0) {
      const next = call.nanoUsd === null ? '' : ` and the next call may cost ${dollars(call.nanoUsd)}`;
      throw new ModelFault(
        'over-budget',
        `The cap of $${capUsd} a ${period} is reached (${dollars(spent)} is spent${next}); ${advice}.`,
      );
    }
    fits &&= held <= room;
  }
  return call.nanoUsd === null ? fitsTokenCap(host, limits.debateTokens, call) && fits : fits;
}

function fitsTokenCap(host: ModelsHost, cap: number, call: Reservation): boolean {
  const unpriced = 'nano_usd IS NULL AND session_id = ?';
  const { spent, held } = tally(host, 'prompt_tokens + completion_tokens', unpriced, call.sessionId);
  const room = cap - spent - call.promptTokens - call.completionTokens;
  if (room >= 0) return held <= room;
  throw new ModelFault(
    'over-budget',
    `The price of ${call.model} is unknown, and the next call could pass the cap of ${cap.toLocaleString('en-US')} tokens a debate; enter its price or raise the cap in Settings, or with --token-cap.`,
  );
}

function tally({ database }: ModelsHost, amount: string, where: string, value: string): Tally {
  const sql = `SELECT total(${amount}) FILTER (WHERE state != 'reserved') AS spent,
                      total(${amount}) FILTER (WHERE state = 'reserved') AS held
               FROM model_charges WHERE ${where}`;
  return database.prepare(sql).get(value) as Tally;
}

function dollars(nanoUsd: number): string {
  return `$${usdOf(nanoUsd).toSignificantDigits(3).toFixed()}`;
}
