import type { Session } from '../../../shared/debate/session';
import { formatPercent, plural, signed } from '../../../shared/figures';
import type { Candle } from '../../../shared/market';
import { inWindow } from '../../../shared/message';
import { storedMessage } from '../../../shared/old-sentences';
import { horizonEnd, type CallResult } from '../../../shared/record/call';
import { courseFigures } from '../../../shared/record/odds-wording';
import type { CallContext, PricesAfter } from '../../../shared/record/views';
import type { Aftermath } from '../../../shared/review/api';
import { isoDate, isoTime } from '../../../shared/time';
import { resample } from '../../analysis/resample';
import { barsAfterDecision } from '../backtest/later-bars';
import type { Engine } from '../engine';
import { CHART_BARS } from '../prices/chart';

/** The share of the horizon that is shown beyond its end. */
const OVERRUN = 0.5;

const RESULTS: Record<CallResult, string> = {
  right: 'Right',
  wrong: 'Wrong',
  hold: 'HOLD, neither right nor wrong',
};

/** The record's own entry and exit are adjusted for dividends, so beside this chart only their ratio is given. */
function outcomeOf({ call }: CallContext): Aftermath['outcome'] {
  if ('excluded' in call) return call.excluded;
  const { result, outcome, problem, parts } = call;
  if (!result || !outcome) return inWindow(storedMessage(problem ?? 'The call is not scored yet.', parts));
  const span = `${isoDate(outcome.entryAtMs)} to ${isoDate(outcome.exitAtMs)}`;
  return [
    ['Outcome', RESULTS[result]],
    [`Return of the asset, ${span}`, signed(formatPercent(outcome.change * 100))],
    ...courseFigures(call),
  ];
}

/** A debate on weeks is scored on days. Its first later week began before the as-of time, so those days count too. */
function inOwnTimeframe(parts: Engine, { id, asOf, dossier }: Session, prices: PricesAfter): Candle[] {
  const last = prices.candles.at(-1);
  if (!last || prices.timeframe === dossier.timeframe) return prices.candles;
  const days = [...parts.log.candles(id, 'daily'), ...prices.candles];
  const continuous = dossier.instrument.assetClass === 'crypto';
  return resample(days, dossier.timeframe, { asOfMs: last.closedAt, continuous }).filter(
    ({ closedAt }) => closedAt > Date.parse(asOf),
  );
}

export async function aftermathOf(parts: Engine, id: string): Promise<Aftermath> {
  const { record, log, clock } = parts;
  const session = log.read(id);
  const asOfMs = Date.parse(session.asOf);
  const { call } = await record.about(id);
  const endMs =
    'excluded' in call
      ? horizonEnd({ madeAtMs: asOfMs, horizonDays: session.terms.horizonDays })
      : call.dueAtMs;
  if (session.dossier.supposed?.barTime) {
    const note = 'The last bar is hypothetical, so no real prices follow it.';
    const outcome = outcomeOf(await record.about(id));
    return { horizonEndsAt: isoTime(endMs), outcome, candles: [], horizonBar: null, note };
  }
  const untilMs = endMs + (endMs - asOfMs) * OVERRUN;
  const prices =
    (await barsAfterDecision(parts, session, untilMs)) ?? (await record.pricesAfter(id, { untilMs }));
  // Asked again, because those prices may be the ones that the score was waiting for.
  const known = { horizonEndsAt: isoTime(endMs), outcome: outcomeOf(await record.about(id)) };
  if ('missing' in prices) return { ...known, candles: [], horizonBar: null, note: inWindow(prices.missing) };

  const lastSeen = log.candles(id).at(-1)?.time ?? -Infinity;
  const later = inOwnTimeframe(parts, session, prices).filter(({ time }) => time > lastSeen);
  const candles = later.slice(0, CHART_BARS);
  const reachesEnd = candles.some(({ closedAt }) => closedAt >= endMs);
  const shown = `${plural(candles.length, 'later bar')} from ${prices.source}`;
  const short =
    clock.now() < endMs ? ', and the horizon is still open' : ', which end before the horizon does';
  return {
    ...known,
    candles,
    horizonBar: reachesEnd ? (candles.findLast(({ closedAt }) => closedAt <= endMs)?.time ?? null) : null,
    note:
      candles.length === 0
        ? `No later bar is known from ${prices.source}.`
        : `${shown}${reachesEnd ? '' : short}.`,
  };
}
