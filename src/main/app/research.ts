import { Decimal } from 'decimal.js';
import type { DebateRequest } from '../../shared/debate-request';
import type { Dossier } from '../../shared/dossier';
import { badInput } from '../../shared/errors';
import type { AssetClass, PriceHistory } from '../../shared/market';
import { DEFAULT_FORMATS, type FormatName } from '../../shared/seats';
import type { Settings } from '../../shared/settings';
import { isoDate } from '../../shared/time';
import { study, studyAt, type StudyAt } from '../analysis/study';
import { FORMATS } from '../debate/formats';
import { buildDossier, type Subject } from '../dossier/dossier';
import type { Services } from '../sources/services';
import { gather } from './gather';
import { loadPrices } from './load-prices';

const HORIZON_DAYS: Record<AssetClass, number> = { crypto: 7, stock: 30 };

/** A dossier with the bars that it was built from. */
export interface Research {
  dossier: Dossier;
  bars: StudyAt;
  daily: StudyAt | null;
  horizonDays: number;
  format: FormatName;
}

export interface ResearchParts {
  services: Services;
  settings: Settings;
  /** Whether a source that charges may be asked. */
  maySpend: boolean;
}

function heldShare({ held, capital }: DebateRequest, { account }: Settings): number | null {
  if (held === undefined) return null;
  const whole = capital ?? account.capital;
  if (whole === null) {
    throw badInput(
      'A holding is weighed against your capital; enter your capital in Settings (or, in a terminal, with --capital).',
    );
  }
  return new Decimal(held).times(100).div(whole).toNumber();
}

/** Gathers all that is knowable at the request's as-of time, and freezes it. */
export async function research(
  request: DebateRequest,
  { services, settings, maySpend }: ResearchParts,
): Promise<Research> {
  const held = heldShare(request, settings);
  const prices = await loadPrices(request, services.markets, services.web.clock.now());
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
  const format = request.format ?? DEFAULT_FORMATS[instrument.assetClass];
  const subject: Subject = {
    instrument,
    origin,
    notes: [...prices.bars.notes, ...(dailyHistory?.notes ?? [])],
    asOfMs,
    bars,
    daily:
      daily ??
      ('missing' in prices.daily ? prices.daily : { missing: 'The prices do not cover a whole day.' }),
    horizonDays,
    heldShare: held,
  };
  const { rules } = settings;
  const gathered = await gather(
    subject,
    { desks: FORMATS[format].desks, rules, newsFile: request.news, maySpend },
    services,
  );
  const news = gathered.desks.find(({ name }) => name === 'news')?.news;
  const dossier = { ...buildDossier(subject, gathered, rules), ...(news && { news }) };
  return { dossier, bars, daily, horizonDays, format };
}
