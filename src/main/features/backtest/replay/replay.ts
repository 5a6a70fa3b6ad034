import type { Switch } from '../../../../shared/backtest/switches';
import type { DebateRequest } from '../../../../shared/debate/request';
import { openSession, type Session } from '../../../../shared/debate/session';
import { CHAIR } from '../../../../shared/debate/war-room';
import type { Candle, PriceHistory } from '../../../../shared/market';
import type { Settings } from '../../../../shared/settings/settings';
import { DAY_MS, startOfDay } from '../../../../shared/time';
import { isIntraday } from '../../../../shared/timeframe';
import { study, type StudyAt } from '../../../analysis/study';
import { withCountedRates } from '../../../debate/base-rates/base-rates';
import { decideByRules } from '../../../debate/round-loop';
import type { Subject } from '../../../dossier/subject';
import { openNewsFile } from '../../../sources/files/news-file';
import type { Services } from '../../../sources/services';
import { researchOn, type Research } from '../../debates/research';
import { FEWEST_BARS, requireHistory, termsOf } from '../../debates/terms';
import type { StudiedPrices } from '../../prices/load-prices';
import { filePast, marketPast } from './past-prices';
import { storedServices } from './stored-services';

/** As many as a debate on a symbol has. */
const KEPT_BARS = 1000;

function rescaled({ candles, index, last, timeframe }: StudyAt, factor: number): StudyAt {
  const scale = (candle: Candle): Candle => ({
    ...candle,
    open: candle.open * factor,
    high: candle.high * factor,
    low: candle.low * factor,
    close: candle.close * factor,
  });
  const known = candles.slice(Math.max(0, index + 1 - KEPT_BARS), index + 1).map(scale);
  return { ...study(known, timeframe), index: known.length - 1, last: scale(last) };
}

/** Prices whose last close is 100, so that neither their level nor their rise since the start names the asset. */
function blindfold(prices: StudiedPrices): StudiedPrices {
  const factor = 100 / prices.bars.last.close;
  const bars = rescaled(prices.bars, factor);
  const { daily } = prices;
  return {
    ...prices,
    blind: true,
    instrument: { ...prices.instrument, currency: null },
    bars,
    daily: daily === prices.bars ? bars : 'missing' in daily ? daily : rescaled(daily, factor),
  };
}

interface ReplayOptions {
  /** The dates to be decided, which say how much of a symbol's history to load. A file is read from its start. */
  fromMs?: number | undefined;
  toMs?: number | undefined;
  off: Switch[];
  blind: boolean;
}

export interface ReplayedDebate {
  session: Session;
  research: Research;
  /** The last close as it stood that day: no later split is in it, and no blindfold. */
  close: number;
}

/**
 * One asset's past, to be debated bar by bar. `notes` are about all of the candles, so no dossier holds them.
 * A plan is in the prices that its debate saw: multiply it by `candles[index].close / plan.entry` to compare it with these.
 */
export interface Replay extends PriceHistory {
  /** The candles that returns are measured on: adjusted for splits and dividends, where the source allows. */
  traded: Candle[];
  /** The first bar with enough history for a debate. It may lie beyond the last candle. */
  firstIndex: number;
  /** The debate as of that bar's close, with nothing held, before anyone has spoken. It makes no request. */
  open(index: number, needs?: Pick<Subject, 'factsOnly'>): Promise<ReplayedDebate>;
  /** The `close` of that debate. */
  closeSeenAt(index: number): Promise<number>;
  /** What rule agents in every seat make of it. Its figures are not checked, so show `debateByRules(session)` instead. */
  decide(session: Session): Session;
}

export async function openReplay(
  asked: DebateRequest,
  { fromMs, toMs, off, blind }: ReplayOptions,
  { services: live, settings }: { services: Services; settings: Settings },
): Promise<Replay> {
  const request = { ...asked, held: undefined };
  const services = storedServices(live);
  const clockMs = live.web.clock.now();
  const span = { fromMs, toMs: Math.min(toMs ?? clockMs, clockMs) };
  // A file is read as it would have been at the end of the span.
  const nowMs = request.file ? span.toMs : clockMs;
  const past =
    request.file || request.sample
      ? await filePast(request, { fromMs, nowMs }, services.markets)
      : await marketPast(request, span, { live: live.markets, cached: services.markets });
  const { instrument, candles, adjusted = candles, timeframe, notes } = past.whole;
  const readNews = request.news && openNewsFile(request.news, instrument.symbol, nowMs);
  const parts = { services, settings, readNews, maySpend: false };
  const marks = { startedBy: 'backtest' as const, onSleeve: true, off, blind };

  /** A daily or longer bar is debated at the end of its last day, as `--as-of` would. */
  function asOfBar(index: number): number {
    const closedAt = candles[index]?.closedAt;
    if (closedAt === undefined) throw new RangeError(`There is no bar ${index} to debate.`);
    return isIntraday(timeframe) ? closedAt : Math.min(startOfDay(closedAt) + DAY_MS - 1, nowMs);
  }

  return {
    ...past.whole,
    ...('missing' in adjusted
      ? { traded: candles, notes: [...notes, `Returns leave out dividends. ${adjusted.missing}`] }
      : { traded: adjusted }),
    firstIndex: FEWEST_BARS - 1,
    async open(index, needs) {
      const prices = await past.at(asOfBar(index));
      const research = await researchOn(blind ? blindfold(prices) : prices, request, { ...parts, ...needs });
      requireHistory(research);
      const terms = { ...termsOf(request, settings, research), ...marks };
      // Nothing scores a memo, so no model is paid to write one.
      terms.seating[CHAIR] = null;
      // The ledger trades on shares of the sleeve, so amounts are only for showing.
      if (needs?.factsOnly) terms.account = { ...terms.account, capital: null };
      const dossier = needs?.factsOnly
        ? research.dossier
        : await withCountedRates(research, terms, services.series);
      const session = openSession(`replay-${index}`, { type: 'started', dossier, terms });
      return { session, research, close: prices.bars.last.close };
    },
    closeSeenAt: async (index) => (await past.at(asOfBar(index))).bars.last.close,
    decide: decideByRules,
  };
}
