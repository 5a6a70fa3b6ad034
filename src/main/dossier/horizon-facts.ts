import type { Caution } from '../../shared/dossier/desk';
import { DAY_MS, isoDate, startOfDay } from '../../shared/time';
import { impliedMove } from '../analysis/implied-move';
import { inTime, isUsListing } from '../sources/company/listing';
import { yahooSymbol, type Known } from '../sources/company/yahoo/client';
import { loadOptionsFor, type OptionChain } from '../sources/company/yahoo/options';
import { loadSummary, type Summary } from '../sources/company/yahoo/summary';
import { YAHOO_NAME } from '../sources/markets/yahoo/client';
import type { Web } from '../sources/web/web';
import type { DeskRequest } from './desks/desk';
import { isUnlisted } from './desks/listed';
import { FactSheet, reading } from './fact-sheet';

/** What is known to lie within a stock's horizon. Every format's odds read it, so it belongs to no desk. */
export interface HorizonFacts {
  sheet: FactSheet;
  cautions: Caution[];
}

async function addEarningsDate(
  sheet: FactSheet,
  summary: Known<Summary>,
  { asOfMs, horizonDays, profile }: DeskRequest,
): Promise<Caution[]> {
  const today = startOfDay(asOfMs);
  const times = 'missing' in summary ? [] : summary.value.earningsTimes;
  if ('missing' in summary || !times.some((time) => time >= today)) {
    const why = 'missing' in summary ? summary.missing : `${YAHOO_NAME} has no date for it yet.`;
    // A fund has no earnings to lack.
    if (((await profile()).kind ?? 'company') === 'company') sheet.lack('Next earnings date', why);
    return [];
  }
  // Of a range, the earliest day still to come.
  const day = Math.max(today, startOfDay(Math.min(...times)));
  const days = (day - today) / DAY_MS;
  const isEstimate = summary.value.isEarningsEstimated || times.length > 1;
  sheet.add({ source: YAHOO_NAME, knownAtMs: summary.knownAt }, [
    {
      id: 'earnings.days',
      label: `Days until earnings (${isEstimate ? 'expected ' : ''}${isoDate(day)})`,
      value: days,
      scale: 'count',
      unit: 'days',
      kind: 'event',
    },
  ]);
  if (days > horizonDays) return [];
  const when = `${isEstimate ? 'are expected from' : 'are due on'} ${isoDate(day)}`;
  return [
    { text: `Earnings ${when}, within the horizon; the price can jump past a stop.`, halvesSize: false },
  ];
}

const IMPLIED_MOVE = 'Implied move over the horizon';

function addImpliedMove(sheet: FactSheet, chain: Known<OptionChain>, horizonDays: number): void {
  if ('missing' in chain) return sheet.lack(IMPLIED_MOVE, chain.missing);
  if (chain.stale) return sheet.lack(IMPLIED_MOVE, chain.stale);
  const { expiry, price, quotes = [] } = chain.value;
  const move = price ? impliedMove(quotes, price, horizonDays) : null;
  if (move === null) {
    return sheet.lack(
      IMPLIED_MOVE,
      'The options near the price have no usable bids, as happens outside market hours.',
    );
  }
  sheet.add({ source: YAHOO_NAME, knownAtMs: chain.knownAt }, [
    reading('options.implied_move', `${IMPLIED_MOVE} (options expiring ${isoDate(expiry)})`, move, 'percent'),
  ]);
}

/** The desks ask for the same documents at the same time, so they share one request for each. It never fails. */
export async function horizonFacts(
  request: DeskRequest,
  web: Web,
  { withOptions }: { withOptions: boolean },
): Promise<HorizonFacts | null> {
  const { instrument, asOfMs, horizonDays } = request;
  const symbol = isUnlisted(instrument) ? null : yahooSymbol(instrument.symbol);
  if (symbol === null) return null;
  const hasOptions = withOptions && isUsListing(symbol, instrument.currency);
  const [summary, chain] = await Promise.all([
    loadSummary(web, symbol, asOfMs),
    hasOptions && inTime(web, YAHOO_NAME, loadOptionsFor(web, symbol, asOfMs, horizonDays)),
  ]);
  const sheet = new FactSheet(instrument.currency, asOfMs);
  const cautions = await addEarningsDate(sheet, summary, request);
  if (chain) addImpliedMove(sheet, chain, horizonDays);
  return { sheet, cautions };
}
