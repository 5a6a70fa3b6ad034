import type { Session } from '../../../shared/debate/session';
import { indexFacts, type Dossier } from '../../../shared/dossier/dossier';
import { badInput } from '../../../shared/errors';
import type { Candle } from '../../../shared/market';
import type { Timeframe } from '../../../shared/timeframe';
import { study, studyAt, type StudyAt } from '../../analysis/study';
import { withSupposedBar, type Repriced } from '../../debate/followup/what-if/move-price';
import type { SessionCandles } from '../../debate/sessions/session-log';
import { consult } from '../../dossier/desks/consult';
import type { DeskRequest } from '../../dossier/desks/desk';
import { buildDossier, priceSheet, type Subject } from '../../dossier/dossier';
import { FactSheet } from '../../dossier/fact-sheet';
import type { Services } from '../../sources/services';
import type { Engine } from '../engine';

/** These read nothing but the candles. */
const PRICE_DESKS = ['risk', 'trader'] as const;
const UNKNOWN_PROFILE = { kind: null, sector: null, industry: null, country: null };

export function candlesOf({ log }: Engine, { id }: Session): SessionCandles {
  const daily = log.candles(id, 'daily');
  return { bars: log.candles(id), daily: daily.length > 0 ? daily : null };
}

function studied(candles: readonly Candle[], timeframe: Timeframe): StudyAt {
  const whole = studyAt(study(candles, timeframe), Infinity);
  if (!whole) throw badInput('This session was stored without its candles, so its price cannot be moved.');
  return whole;
}

async function priceDossier(
  { dossier, terms }: Session,
  candles: SessionCandles,
  services: Services,
): Promise<Dossier> {
  const bars = studied(candles.bars, dossier.timeframe);
  const daily = dossier.timeframe === '1d' ? bars : candles.daily && studied(candles.daily, '1d');
  const asOfMs = Math.max(Date.parse(dossier.asOf), bars.last.closedAt, daily?.last.closedAt ?? 0);
  const subject: Subject = {
    ...dossier,
    asOfMs,
    bars,
    daily: daily ?? { missing: 'There are no daily bars.' },
    horizonDays: terms.horizonDays,
    heldShare: null,
    blind: terms.blind ?? false,
  };
  const prices = priceSheet(subject);
  const inquiry: DeskRequest = {
    ...subject,
    daily,
    rules: terms.rules,
    priceFacts: indexFacts(prices.facts),
    contextFacts: async () => new Map(),
    profile: async () => dossier.profile ?? UNKNOWN_PROFILE,
    newsFile: undefined,
    maySpend: false,
  };
  const desks = await Promise.all(
    PRICE_DESKS.filter((name) => name in dossier.desks).map((name) => consult(name, inquiry, services)),
  );
  const context = new FactSheet(null, asOfMs);
  return buildDossier(subject, { prices, context, desks, profile: dossier.profile }, terms.rules);
}

/** Adds a bar that ends at `close` to the debate's own candles and to its daily ones. */
export async function reprice(
  session: Session,
  { bars, daily }: SessionCandles,
  close: number,
  services: Services,
): Promise<Repriced & { candles: SessionCandles }> {
  const { timeframe, instrument } = session.dossier;
  const { assetClass } = instrument;
  const candles = {
    bars: withSupposedBar(bars, close, { timeframe, assetClass, other: daily ?? [] }),
    daily: daily && withSupposedBar(daily, close, { timeframe: '1d', assetClass, other: bars }),
  };
  return {
    candles,
    before: await priceDossier(session, { bars, daily }, services),
    after: await priceDossier(session, candles, services),
  };
}
