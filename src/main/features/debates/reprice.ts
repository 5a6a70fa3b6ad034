import type { Session } from '../../../shared/debate/session';
import type { Dossier } from '../../../shared/dossier/dossier';
import { badInput } from '../../../shared/errors';
import type { Candle } from '../../../shared/market';
import type { Timeframe } from '../../../shared/timeframe';
import { study, studyAt, type StudyAt } from '../../analysis/study';
import { withSupposedBar, type Repriced } from '../../debate/followup/what-if/move-price';
import type { SessionCandles } from '../../debate/sessions/session-log';
import { buildDossier } from '../../dossier/dossier';
import type { Subject } from '../../dossier/subject';
import type { Services } from '../../sources/services';
import { gather, PRICE_DESKS } from './research';

type Needs = Pick<Subject, 'factsOnly'>;

function studied(candles: readonly Candle[], timeframe: Timeframe): StudyAt {
  const whole = studyAt(study(candles, timeframe), Infinity);
  if (!whole) throw badInput('This session was stored without its candles, so its price cannot be moved.');
  return whole;
}

async function priceDossier(
  { dossier, terms }: Session,
  candles: SessionCandles,
  services: Services,
  needs: Needs,
): Promise<Dossier> {
  const bars = studied(candles.bars, dossier.timeframe);
  const daily = dossier.timeframe === '1d' ? bars : candles.daily && studied(candles.daily, '1d');
  const asOfMs = Math.max(Date.parse(dossier.asOf), bars.last.closedAt, daily?.last.closedAt ?? 0);
  const subject: Subject = {
    ...dossier,
    ...needs,
    asOfMs,
    bars,
    daily: daily ?? { missing: 'There are no daily bars.' },
    horizonDays: terms.horizonDays,
    heldShare: null,
    blind: terms.blind ?? false,
  };
  const { rules } = terms;
  const desks = PRICE_DESKS.filter((name) => name in dossier.desks);
  const options = {
    desks,
    rules,
    newsFile: undefined,
    maySpend: false,
    pricesOnly: 'A what-if asks no source.',
  };
  return buildDossier(subject, await gather(subject, options, services), rules);
}

/** Gives a function that adds a bar that ends at `close` to the debate's own candles and to its daily ones. */
export async function repricer(
  session: Session,
  { bars, daily }: SessionCandles,
  services: Services,
  needs: Needs = {},
): Promise<(close: number) => Promise<Repriced & { candles: SessionCandles }>> {
  const { timeframe, instrument } = session.dossier;
  const { assetClass } = instrument;
  const before = await priceDossier(session, { bars, daily }, services, needs);
  return async (close) => {
    const candles = {
      bars: withSupposedBar(bars, close, { timeframe, assetClass, other: daily ?? [] }),
      daily: daily && withSupposedBar(daily, close, { timeframe: '1d', assetClass, other: bars }),
    };
    return { candles, before, after: await priceDossier(session, candles, services, needs) };
  };
}
