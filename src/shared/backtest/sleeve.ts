import type { StoredEvent } from '../debate/any-session';
import type { Terms } from '../debate/events';
import type { Article, Sizing, Verdict } from '../debate/verdict';
import { capitalName } from '../debate/verdict-wording';
import { Decimal } from '../decimal';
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
/** The migration was released with this many digits. With more, rounding down could give another cent. */
const DIGITS = 20;

function scaledSizing(sizing: Sizing, factor: Decimal, sleeve: string): Sizing {
  // An imported session may hold any text here, which must not stop a database from opening.
  const scaled = (amount: string): string =>
    /^\d{1,30}(\.\d{1,30})?$/.test(amount)
      ? factor
          .times(amount)
          .toSD(DIGITS)
          .toFixed(amount.split('.')[1]?.length ?? 0, Decimal.ROUND_DOWN)
      : amount;
  const { amount, trade, units, lossAtStop } = sizing;
  const amounts = { amount: scaled(amount), trade: scaled(trade), lossAtStop: scaled(lossAtStop) };
  return { ...sizing, ...amounts, units: units && scaled(units), sleeve };
}

function scaledArticle(article: Article, { shareOfCapital, plan }: Verdict, scale: Decimal): Article {
  if (!ARTICLES_ON_CAPITAL.includes(article.number)) return article;
  const share = Math.abs(shareOfCapital ?? 0);
  // Scaling a rounded figure scales its error, so the verdict's own figures are used where it has them.
  const unrounded = [share, ...(plan ? [share * Math.abs(1 - plan.stop / plan.entry)] : [])];
  const percent = (_: string, written: string): string => {
    if (!written.includes('.')) return `${scale.times(written).toDP(2).toFixed()}%`;
    const points = unrounded.find((figure) => formatNumber(figure, 2) === written) ?? written;
    return `${formatNumber(scale.times(points).toNumber(), 2)}%`;
  };
  const detail = article.detail
    .replace(/(\d{1,9}(?:\.\d{1,9})?)%/g, percent)
    .replaceAll('% of capital', `% of ${capitalName(true)}`);
  return { ...article, detail };
}

function scaledVerdict(verdict: Verdict, scale: Decimal, sleeve: string): Verdict {
  const { shareOfCapital, sizing, ruling } = verdict;
  return {
    ...verdict,
    ...(shareOfCapital !== null && {
      shareOfCapital: scale.times(shareOfCapital).toSD(DIGITS).toDP(4, Decimal.ROUND_DOWN).toNumber(),
      onSleeve: true,
    }),
    sizing: sizing && scaledSizing(sizing, scale.div(SLEEVES).toSD(DIGITS), sleeve),
    ruling: { ...ruling, articles: ruling.articles.map((article) => scaledArticle(article, verdict, scale)) },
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
  const scale = new Decimal(100).div(rules.assetCap).toSD(DIGITS);
  return { ...event, verdict: scaledVerdict(event.verdict, scale, sleeve) };
}
