import { Decimal } from 'decimal.js';
import type { DebateRequest } from '../../shared/debate-request';
import type { Dossier } from '../../shared/dossier';
import { badInput } from '../../shared/errors';
import type { AssetClass, PriceHistory } from '../../shared/market';
import type { Settings } from '../../shared/settings';
import { isoDate } from '../../shared/time';
import { study, studyAt, type StudyAt } from '../analysis/study';
import { buildDossier } from '../dossier/dossier';
import type { Markets } from '../sources/markets/markets';
import { loadContext, loadPrices } from './load-prices';

const HORIZON_DAYS: Record<AssetClass, number> = { crypto: 7, stock: 30 };

/** A dossier with the bars that it was built from. */
export interface Research {
  dossier: Dossier;
  bars: StudyAt;
  daily: StudyAt | null;
  horizonDays: number;
}

function heldShare({ held, capital }: DebateRequest, { account }: Settings): number | null {
  if (held === undefined) return null;
  const whole = capital ?? account.capital;
  if (whole === null) {
    throw badInput(
      'A holding is weighed against your capital; enter your capital in Settings or with --capital.',
    );
  }
  return new Decimal(held).times(100).div(whole).toNumber();
}

/** Gathers all that is knowable at the request's as-of time, and freezes it. */
export async function research(
  request: DebateRequest,
  { markets, settings, nowMs }: { markets: Markets; settings: Settings; nowMs: number },
): Promise<Research> {
  const held = heldShare(request, settings);
  const prices = await loadPrices(request, markets, nowMs);
  const { asOfMs } = prices;
  const { instrument, origin, timeframe } = prices.bars;
  const studied = (history: PriceHistory): StudyAt | null =>
    studyAt(study(history.candles, history.timeframe), asOfMs);

  const bars = studied(prices.bars);
  if (!bars) {
    throw badInput(
      `${origin.label} has no finished ${timeframe} bar of ${instrument.symbol} up to ${isoDate(asOfMs)}; choose a later date or a shorter timeframe.`,
    );
  }
  const dailyHistory = 'missing' in prices.daily ? null : prices.daily;
  const daily = timeframe === '1d' ? bars : dailyHistory && studied(dailyHistory);
  const horizonDays = request.horizonDays ?? HORIZON_DAYS[instrument.assetClass];
  const dossier = buildDossier(
    {
      instrument,
      origin,
      notes: [...new Set([...prices.bars.notes, ...(dailyHistory?.notes ?? [])])],
      asOfMs,
      bars,
      daily:
        daily ??
        ('missing' in prices.daily ? prices.daily : { missing: 'The prices do not cover a whole day.' }),
      context: await loadContext(prices, markets),
      horizonDays,
      heldShare: held,
    },
    settings.rules,
  );
  return { dossier, bars, daily, horizonDays };
}
