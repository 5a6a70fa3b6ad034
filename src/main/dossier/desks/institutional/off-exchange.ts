import type { Exhibit } from '../../../../shared/dossier/desk';
import { DAY_MS, isoDate } from '../../../../shared/time';
import type { Message } from '../../../../shared/message';
import { offExchangeShare } from '../../../analysis/ownership/off-exchange';
import { mean, roundTo } from '../../../analysis/statistics';
import { FINRA_POSTS_AFTER_MS, loadOffExchange } from '../../../sources/company/finra/daily-volume';
import type { Services } from '../../../sources/services';
import { reading, type FactSheet } from '../../fact-sheet';

/** Each is a file of half a megabyte. */
const EARLIER_DAYS = 10;
const FEWEST_EARLIER_DAYS = 5;
const CURRENT_FOR_MS = 6 * DAY_MS;
const SOURCE = 'FINRA daily volume and Yahoo Finance';

type Shares = { day: number; share: number | null }[];
type OffExchange = { earlier: Shares; day: number; share: number } | { missing: Message };

/** Always against Yahoo's volume, since nothing says how a file's was adjusted. */
export async function offExchangeShares(
  { web, markets }: Services,
  symbol: string,
  asOfMs: number,
): Promise<OffExchange> {
  const tape = await markets.tape(symbol, asOfMs);
  if ('missing' in tape) return tape;
  const { candles, splits } = tape.value;
  const bars = candles.filter(({ time }) => time + FINRA_POSTS_AFTER_MS <= asOfMs).slice(-EARLIER_DAYS - 1);
  const isCurrent = (day: number): boolean => asOfMs - day <= CURRENT_FOR_MS;
  const days = bars.map(({ time }) => time);
  if (!days.some(isCurrent)) return { missing: 'It needs the volume of the last few days.' };

  const volumes = await loadOffExchange(web, symbol, days);
  const shares = bars.map((bar, at) => {
    const volume = volumes[at];
    return {
      day: bar.time,
      share: volume && 'value' in volume ? offExchangeShare(volume.value, bar, splits) : null,
    };
  });
  const at = shares.findLastIndex(({ share }) => share !== null);
  const { day = 0, share = null } = shares[at] ?? {};
  if (share !== null && isCurrent(day)) return { earlier: shares.slice(0, at), day, share };
  const last = volumes.at(-1);
  return last && 'missing' in last
    ? last
    : { missing: "FINRA's volume does not fit the stock's whole volume." };
}

export function addOffExchange(sheet: FactSheet, found: OffExchange): Exhibit[] {
  if ('missing' in found) {
    sheet.lack('Off-exchange share', found.missing);
    return [];
  }
  const { earlier, day, share } = found;
  const history = earlier.flatMap((one) => one.share ?? []);
  const usual = history.length >= FEWEST_EARLIER_DAYS ? mean(history) : null;
  sheet.add({ source: `${SOURCE}, ${isoDate(day)}`, knownAtMs: day + FINRA_POSTS_AFTER_MS }, [
    reading('off_exchange.share', 'Off-exchange share', share, 'percent'),
    reading('off_exchange.mean', 'Usual off-exchange share', usual, 'percent', {
      needs: `It needs FINRA's files for ${FEWEST_EARLIER_DAYS} earlier days.`,
    }),
  ]);
  if (history.length === 0) return [];
  const all = [...earlier, { day, share }];
  return [
    {
      kind: 'line',
      title: 'Share of volume traded off the exchanges',
      source: SOURCE,
      unit: '%',
      labels: all.map((one) => isoDate(one.day)),
      series: [{ name: 'Off-exchange share', values: all.map((one) => one.share && roundTo(one.share, 2)) }],
    },
  ];
}
