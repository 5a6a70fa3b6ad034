import { z } from 'zod';
import { DAY_MS, HOUR_MS } from '../../../../shared/time';
import { UNCHECKED } from '../../markets/yahoo/client';
import type { Found, Web } from '../../web/web';
import {
  YAHOO_SERVICE,
  askYahoo,
  presentOnly,
  yahooNumber,
  yahooText,
  yahooTime,
  type Known,
} from './client';

export interface Surprise {
  /** The quarter's end, which is weeks before its report. */
  end: number;
  actual: number;
  estimate: number;
  currency: string | null;
}

/** What analysts expect of one period. Null is missing. */
export interface Consensus {
  end: number;
  earningsPerShare: number | null;
  earningsCurrency: string | null;
  revenue: number | null;
  revenueCurrency: string | null;
  /** The expected EPS of 30 and of 90 days ago. */
  before: Record<30 | 90, number | null>;
  /** How many analysts have changed theirs in 30 days. */
  raised: number | null;
  cut: number | null;
}

export interface RatingChange {
  at: number;
  isUpgrade: boolean;
  firm: string | null;
  from: string | null;
  to: string | null;
}

/** The lists are newest first. */
export interface AnalystViews {
  surprises: Surprise[];
  consensus: Record<'quarter' | 'year' | 'nextYear', Consensus | null>;
  /** Null when no firm rates the stock. `since` is the time of the oldest rating of any kind. */
  ratings: { since: number; changes: RatingChange[] } | null;
}

const currency = z
  .string()
  .regex(/^[A-Z]{3}$/)
  .nullable()
  .catch(null);
/** Yahoo writes 0 where no analyst has an estimate. */
const estimated = yahooNumber.transform((value) => value || null);

/** A row that can't be read costs only itself. */
const rowsOf = <Row>(row: z.ZodType<Row>): z.ZodType<Row[]> =>
  z
    .array(row.nullable().catch(null))
    .catch([])
    .transform((rows) => rows.filter((one) => one !== null));

const surpriseRow = z.object({
  quarter: yahooTime,
  epsActual: yahooNumber,
  epsEstimate: estimated,
  currency,
});

const trendRow = z.object({
  period: z.string(),
  endDate: z.union([z.date(), z.iso.date()]),
  earningsEstimate: z.object({ avg: estimated, earningsCurrency: currency }),
  revenueEstimate: z.object({ avg: estimated, revenueCurrency: currency }).optional(),
  epsTrend: z.object({ '30daysAgo': estimated, '90daysAgo': estimated }).optional(),
  epsRevisions: z.object({ upLast30days: yahooNumber, downLast30days: yahooNumber }).optional(),
});

const ratingRow = z.object({
  epochGradeDate: yahooTime,
  action: z.string(),
  firm: yahooText,
  fromGrade: yahooText,
  toGrade: yahooText,
});

const replySchema = z.object({
  earningsHistory: z.object({ history: rowsOf(surpriseRow) }).nullish(),
  earningsTrend: z.object({ trend: rowsOf(trendRow) }).nullish(),
  upgradeDowngradeHistory: z.object({ history: rowsOf(ratingRow) }).nullish(),
});

function consensusOf(row: z.infer<typeof trendRow> | undefined): Consensus | null {
  if (!row) return null;
  const { earningsEstimate, revenueEstimate, epsTrend, epsRevisions } = row;
  return {
    end: new Date(row.endDate).getTime(),
    earningsPerShare: earningsEstimate.avg,
    earningsCurrency: earningsEstimate.earningsCurrency,
    revenue: revenueEstimate?.avg ?? null,
    revenueCurrency: revenueEstimate?.revenueCurrency ?? null,
    before: { 30: epsTrend?.['30daysAgo'] ?? null, 90: epsTrend?.['90daysAgo'] ?? null },
    raised: epsRevisions?.upLast30days ?? null,
    cut: epsRevisions?.downLast30days ?? null,
  };
}

function ratingsOf(rows: readonly z.infer<typeof ratingRow>[]): AnalystViews['ratings'] {
  const dated = rows.flatMap(({ epochGradeDate: at, ...row }) => (at ? { ...row, at } : []));
  const changes = dated
    .filter(({ action }) => action === 'up' || action === 'down')
    .map(({ at, action, firm, fromGrade: from, toGrade: to }) => ({
      at,
      isUpgrade: action === 'up',
      firm,
      from,
      to,
    }))
    .sort((a, b) => b.at - a.at);
  return dated.length > 0 ? { since: Math.min(...dated.map(({ at }) => at)), changes } : null;
}

function viewsOf(reply: z.infer<typeof replySchema>): AnalystViews {
  const of = (name: string): Consensus | null =>
    consensusOf(reply.earningsTrend?.trend.find(({ period }) => period === name));
  return {
    surprises: (reply.earningsHistory?.history ?? [])
      .flatMap(({ quarter: end, epsActual: actual, epsEstimate: estimate, ...rest }) =>
        end && actual !== null && estimate !== null ? { ...rest, end, actual, estimate } : [],
      )
      .sort((a, b) => b.end - a.end),
    consensus: { quarter: of('0q'), year: of('0y'), nextYear: of('+1y') },
    ratings: ratingsOf(reply.upgradeDowngradeHistory?.history ?? []),
  };
}

function askAnalysts(web: Web, symbol: string): Promise<AnalystViews | null> {
  return askYahoo(web, replySchema.transform(viewsOf), (yahoo) =>
    yahoo.quoteSummary(symbol, { modules: replySchema.keyof().options }, UNCHECKED),
  );
}

export interface Analysts {
  /** As Yahoo showed it at the as-of time, which only a debate on the present can have. */
  atTheTime: Known<AnalystViews>;
  /** It may be newer than the as-of time, so take from it only rows that can be dated. */
  latest: Found<AnalystViews | null>;
}

export const ANALYSTS_CURRENT_FOR_MS = 3 * DAY_MS;

/** The two share one request. */
export async function loadAnalysts(web: Web, symbol: string, asOfMs: number): Promise<Analysts> {
  const lookup = {
    key: `yahoo:analysts:${symbol}`,
    freshForMs: web.freshFor(asOfMs, HOUR_MS),
    fetch: () => askAnalysts(web, symbol),
  };
  const [atTheTime, latest] = await Promise.all([
    presentOnly(web, asOfMs, { ...lookup, what: 'estimates', maxAgeMs: ANALYSTS_CURRENT_FOR_MS }),
    web.load({ ...lookup, service: YAHOO_SERVICE }),
  ]);
  return { atTheTime, latest };
}
