import { badInput } from '../../../shared/errors';
import { isoDate } from '../../../shared/time';
import { notesOf, type Message } from '../../../shared/message';
import { study, studyAt, type Study } from '../../analysis/study';
import type { Subject } from '../../dossier/dossier';
import type { Prices } from './load-prices';

/** Prices with their indicators, as they stood at the as-of time. */
export type StudiedPrices = Pick<
  Subject,
  'instrument' | 'origin' | 'notes' | 'asOfMs' | 'bars' | 'daily' | 'blind'
>;

/** Computes the indicators once, to be read at any time. Bars that closed after `untilMs` are not yet there. */
export function priceReader({ bars, daily }: Prices): (asOfMs: number, untilMs?: number) => StudiedPrices {
  const { instrument, origin, timeframe } = bars;
  const own = study(bars.candles, timeframe);
  const days: Study | { missing: Message } =
    timeframe === '1d' ? own : 'missing' in daily ? daily : study(daily.candles, daily.timeframe);
  const notes = [...notesOf(bars), ...('missing' in daily ? [] : notesOf(daily))];

  return (asOfMs, untilMs = asOfMs) => {
    const known = studyAt(own, untilMs);
    if (!known) {
      throw badInput(
        `${origin.label} has no finished ${timeframe} bar of ${instrument.symbol} up to ${isoDate(asOfMs)}; choose a later date or a shorter timeframe.`,
      );
    }
    const knownDays = days === own ? known : 'missing' in days ? days : studyAt(days, untilMs);
    return {
      instrument,
      origin,
      notes,
      asOfMs,
      bars: known,
      daily: knownDays ?? { missing: 'The prices do not cover a whole day.' },
    };
  };
}

export function studyPrices(prices: Prices): StudiedPrices {
  return priceReader(prices)(prices.asOfMs);
}
