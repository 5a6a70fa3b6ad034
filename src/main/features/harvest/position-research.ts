import PQueue from 'p-queue';
import { inWholeUnits } from '../../../shared/currency';
import { GAPS, type Dossier, type Fact } from '../../../shared/dossier/dossier';
import { RostrumError, partsOfError } from '../../../shared/errors';
import { formatPrice } from '../../../shared/figures';
import type { PositionDossier } from '../../../shared/harvest/events';
import { messageFor, withAsides, type Message } from '../../../shared/message';
import type { HarvestBook, HarvestPosition } from '../../../shared/portfolio/harvest-book';
import type { Settings } from '../../../shared/settings/settings';
import { DAY_MS, isoDate, startOfDay } from '../../../shared/time';
import { deskGap } from '../../dossier/desks/consult';
import { FactSheet, missingOf, reading, type Gap } from '../../dossier/fact-sheet';
import type { Known } from '../../sources/company/yahoo/client';
import { loadObligations, type Obligations } from '../../sources/company/yahoo/obligations';
import { YAHOO } from '../../sources/markets/spelling';
import { YAHOO_NAME } from '../../sources/markets/yahoo/client';
import type { Services } from '../../sources/services';
import { withDeadline } from '../../sources/web/sender';
import { research } from '../debates/research';

const NOT_GIVEN = `${YAHOO_NAME} gives none.`;

/** The dividend specialist's facts, and the debt analyst's. */
function addObligations(
  sheet: FactSheet,
  known: Known<Obligations>,
  { value }: HarvestPosition,
  asOfMs: number,
): void {
  if ('missing' in known) {
    for (const what of [GAPS.dividends, GAPS.debt]) sheet.lack(what, known.missing);
    return;
  }
  const { dividendYield, exDividendAt, debtToEquity, debtToEbitda } = known.value;
  const income = dividendYield === null ? null : (Number(value) * dividendYield) / 100;
  const daysToExDate = exDividendAt === null ? -1 : (startOfDay(exDividendAt) - startOfDay(asOfMs)) / DAY_MS;

  sheet.add({ source: YAHOO_NAME, knownAtMs: known.knownAt }, [
    reading('dividend.yield', GAPS.dividendYield, dividendYield, 'percent', { needs: NOT_GIVEN }),
    reading('dividend.income', 'Yearly income at that yield', income, 'price'),
    {
      id: 'exdate.days',
      label: `Days until the ex-date (${isoDate(exDividendAt ?? 0)})`,
      // A sale on the ex-date itself keeps the payment.
      value: daysToExDate > 0 ? daysToExDate : null,
      scale: 'count',
      unit: 'days',
      kind: 'event',
    },
    reading('debt.equity', GAPS.debtToEquity, debtToEquity, 'multiple', { needs: NOT_GIVEN }),
    reading('debt.ebitda', GAPS.debtToEbitda, debtToEbitda, 'multiple', { needs: NOT_GIVEN }),
  ]);
  sheet.lack('Interest cover', 'Rostrum has no source for it; debt to EBITDA is the nearest figure.');
}

const SIDE_BY_SIDE = 6;
/** For all positions together. What is late is missing, and is in the cache for the next debate. */
const DEADLINE_MS = 40_000;
const PRICES_CURRENT_FOR_MS = 10 * DAY_MS;
/** A market price further than this many times from the book's is likely another security's. */
const SAME_SECURITY = 1.5;

const KEPT_FACTS =
  /^(change\.(7|30)d|volatility\.30d|rsi\.14|ema\.50\.gap|earnings\.days|debt\.interest_cover|news\.(sentiment|count|headline\.\d)|company\.(revenue_growth|margin|roe|pe))$/;
const KEPT_GAPS = [
  GAPS.change30d,
  GAPS.volatility30d,
  GAPS.headlines,
  GAPS.newsSentiment,
  GAPS.company,
  deskGap('news'),
  deskGap('analyst'),
];

type Findings = Omit<PositionDossier, 'symbol'>;

interface PositionsRequest {
  book: HarvestBook;
  /** By symbol: the spelling under which its market data is found. */
  listings: ReadonlyMap<string, string>;
  /** Whether a seat needs dividends or debt. */
  withObligations: boolean;
  services: Services;
  settings: Settings;
}

const lacking = (gaps: Gap[]): Pick<Findings, 'missing' | 'messages'> => ({
  missing: gaps.map(missingOf),
  messages: withAsides(gaps.map(({ why }) => why)),
});

const nothing = (why: Message): Findings => ({
  name: null,
  facts: [],
  ...lacking([{ what: GAPS.market, why }]),
});

/** Why the dossier can't speak for the position; null when it can. */
function mismatch(
  { facts, instrument, bars, asOf }: Dossier,
  { quote, asset }: HarvestPosition,
  { currency }: HarvestBook,
): string | null {
  if (Date.parse(asOf) - Date.parse(bars.lastClosedAt) > PRICES_CURRENT_FOR_MS) {
    return `The prices of ${instrument.symbol} end on ${bars.last}, which is too long ago.`;
  }
  if ((instrument.assetClass === 'crypto') !== (asset === 'crypto'))
    return `${instrument.symbol} is another kind of asset.`;
  const close = facts.find(({ id }) => id === 'price.close')?.value ?? 0;
  const unit = inWholeUnits(instrument.currency);
  const ratio = (close * Number(unit.worth)) / Number(quote.price);
  const isComparable = currency === null || unit.currency === null || unit.currency === currency;
  return isComparable && Math.max(ratio, 1 / ratio) > SAME_SECURITY
    ? `${instrument.symbol} trades at ${formatPrice(close)}, far from the price used here, so it may be another security.`
    : null;
}

async function researchOne(position: HarvestPosition, request: PositionsRequest): Promise<Findings> {
  const { book, listings, withObligations, services, settings } = request;
  const symbol = listings.get(position.symbol);
  if (!symbol) return nothing('It is not known under which symbol it is listed.');
  const parts = {
    services,
    settings,
    maySpend: false,
    closesOnly: true,
    forRules: true,
    desks: ['news', 'analyst'],
  } as const;
  const { dossier } = await research(
    position.asset === 'share' ? { symbol, exchange: YAHOO } : { symbol },
    parts,
  );
  const doubt = mismatch(dossier, position, book);
  if (doubt) return nothing(doubt);

  const asOfMs = Date.parse(dossier.asOf);
  const sheet = new FactSheet(book.currency, asOfMs);
  if (withObligations && position.asset === 'share') {
    addObligations(sheet, await loadObligations(services.web, dossier.symbol, asOfMs), position, asOfMs);
  }
  const kept = dossier.facts.filter(({ id }) => KEPT_FACTS.test(id));
  const gaps = dossier.missing
    .filter(({ what }) => KEPT_GAPS.includes(what))
    .map(({ what, why }) => ({ what, why: messageFor(why, dossier.messages) }));
  return {
    name: dossier.instrument.name,
    facts: [...kept.map(({ barTime: _barTime, ...fact }): Fact => fact), ...sheet.facts],
    ...lacking([...gaps, ...sheet.missing]),
  };
}

/** Market facts by symbol, the largest loss first. It asks nothing that charges, and whatever fails is missing with its reason. */
export async function researchPositions(request: PositionsRequest): Promise<Map<string, Findings>> {
  const { positions } = request.book;
  const { clock, offline } = request.services.web;
  const late = nothing('Its sources did not answer in time.');
  const found = new Map(positions.map(({ symbol }) => [symbol, late]));
  const queue = new PQueue({ concurrency: SIDE_BY_SIDE });
  const tasks = positions.map((position) => async () => {
    const findings = await researchOne(position, request).catch((error: unknown) =>
      nothing(
        offline && error instanceof RostrumError
          ? 'Rostrum is offline, and has no stored prices for it.'
          : partsOfError(error),
      ),
    );
    found.set(position.symbol, findings);
  });
  await withDeadline(clock, DEADLINE_MS, queue.addAll(tasks)).catch(() => queue.clear());
  return new Map(found);
}
