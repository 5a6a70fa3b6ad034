import { Decimal } from 'decimal.js';
import type { StoredEvent } from '../debate/any-session';
import type { Terms } from '../debate/events';
import type { Sizing, Verdict } from '../debate/verdict';
import { formatNumber } from '../figures';

/**
 * The terms that a position is sized under. A backtest's sleeve stands for the per-asset cap, so there the limits
 * become shares of the sleeve. That leaves the position, which is a share of the cap, as it is.
 */
export function sizingTerms(terms: Terms): Terms {
  if (!terms.onSleeve) return terms;
  const { assetCap, lossPerTrade } = terms.rules;
  return {
    ...terms,
    rules: { ...terms.rules, assetCap: 100, lossPerTrade: (lossPerTrade * 100) / assetCap },
  };
}

/** A backtest's session that lacks `onSleeve` was sized on this many sleeves. */
const SLEEVES = 4;
/** Concentration and loss per trade, in which every percentage is one of capital. */
const ARTICLES_ON_CAPITAL = [3, 5];

function scaledSizing(sizing: Sizing, factor: Decimal, sleeve: string): Sizing {
  const scaled = (amount: string): string =>
    factor.times(amount).toFixed(amount.split('.')[1]?.length ?? 0, Decimal.ROUND_DOWN);
  const { amount, trade, units, lossAtStop } = sizing;
  const amounts = { amount: scaled(amount), trade: scaled(trade), lossAtStop: scaled(lossAtStop) };
  return { ...sizing, ...amounts, units: units && scaled(units), sleeve };
}

function scaledVerdict(verdict: Verdict, scale: Decimal, sleeve: string): Verdict {
  const { shareOfCapital, sizing, ruling } = verdict;
  const percent = (_: string, whole: string, decimals?: string): string => {
    const points = scale.times(whole + (decimals ?? '')).toDP(2);
    return `${decimals ? formatNumber(points.toNumber(), 2) : points.toFixed()}%`;
  };
  const articles = ruling.articles.map((article) =>
    ARTICLES_ON_CAPITAL.includes(article.number)
      ? { ...article, detail: article.detail.replace(/(\d+)(\.\d+)?%/g, percent) }
      : article,
  );
  return {
    ...verdict,
    shareOfCapital: shareOfCapital && scale.times(shareOfCapital).toDP(4, Decimal.ROUND_DOWN).toNumber(),
    sizing: sizing && scaledSizing(sizing, scale.div(SLEEVES), sleeve),
    ruling: { ...ruling, articles },
  };
}

/**
 * An event of a backtest's session from database format 17 or session file 1, restated on the sleeve that the
 * backtest traded. `terms` are those that the session was stored with.
 */
export function restatedOnSleeve(event: StoredEvent, { account, rules, onSleeve }: Terms): StoredEvent {
  if (onSleeve || account.capital === null) return event;
  const sleeve = new Decimal(account.capital).div(SLEEVES).toFixed();
  if (event.type === 'started')
    return { ...event, terms: { ...event.terms, account: { ...account, capital: sleeve }, onSleeve: true } };
  if (event.type !== 'verdict' && event.type !== 'rules-verdict') return event;
  return { ...event, verdict: scaledVerdict(event.verdict, new Decimal(100).div(rules.assetCap), sleeve) };
}
