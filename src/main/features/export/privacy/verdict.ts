import type { VerdictLevel } from '../../../../shared/debate/levels';
import type { Odds } from '../../../../shared/debate/odds';
import type { Article, Ruling, Verdict } from '../../../../shared/debate/verdict';
import type { Tally } from '../../../../shared/debate/war-room';
import { WITHHELD } from '../../../../shared/export/withheld';
import { omitted, publicPart, shown, type Fields } from './policy';

/** Concentration, and loss per trade. */
const ARTICLES_ON_SIZE = [3, 5];

export const TALLY: Fields<Tally> = {
  ...shown('score', 'action', 'sellFrom', 'coverage', 'thin', 'unanimous'),
  votes: shown('agent', 'weight', 'vote', 'confidence'),
};

export const ODDS: Fields<Odds> = {
  ...shown('up', 'right', 'stopTouched', 'targetTouched'),
  range: shown('p05', 'p10', 'p25', 'p50', 'p75', 'p90', 'p95'),
};

/** The action does not depend on what the user holds, so neither do the closes that change it. */
export const LEVEL: Fields<VerdictLevel> = {
  ...shown('side', 'price', 'timeframe', 'action'),
  basis: { ...shown('kind', 'until', 'withNoMove', 'fact', 'name'), reading: shown('name', 'change') },
};

/** A purchase is never sized below what is held already, so its size would give the holding away. */
const sizeTellsHolding = ({ action }: Pick<Verdict, 'action'>, holds: boolean): boolean =>
  holds && action === 'BUY';

/** A size that tells nothing of the holding. A trim keeps a known share of it, so it reads as a SELL with none held. */
export function publicSize(
  size: number | null,
  call: Pick<Verdict, 'action'>,
  holds: boolean,
): number | null {
  if (call.action === 'SELL') return Math.min(0, size ?? 0);
  return sizeTellsHolding(call, holds) ? null : size;
}

function withoutSize({ result, articles }: Ruling): Ruling {
  const isOnSize = (article: Article): boolean =>
    ARTICLES_ON_SIZE.includes(article.number) && article.result !== 'not-applicable';
  return {
    // Whether it was reduced would tell what those articles found.
    result: result !== 'vetoed' && articles.some(isOnSize) ? 'withheld' : result,
    articles: articles.map((article) =>
      isOnSize(article) ? { ...article, result: 'withheld', detail: WITHHELD } : article,
    ),
  };
}

export function publicVerdict(
  verdict: Verdict,
  { holds, chairFailure }: { holds: boolean; chairFailure: string | null },
  { summary, memo }: Pick<Fields<Verdict>, 'summary' | 'memo'>,
): Verdict {
  const hidesSize = sizeTellsHolding(verdict, holds);
  const perSide = shown('bull', 'bear');
  // A null would be kept, and would tell a holding that is unknown from one that is left out.
  const seen = publicPart(
    {
      ...verdict,
      held: undefined,
      sale: undefined,
      position: publicSize(verdict.position, verdict, holds),
      shareOfCapital: publicSize(verdict.shareOfCapital, verdict, holds),
    },
    {
      ...shown('action', 'proposed', 'headline', 'consensus', 'confidence', 'horizonDays'),
      // A failed call's message can name the user's server and account.
      warnings: (all) => (chairFailure === null ? all : [...all.slice(0, -1), chairFailure]),
      ...shown('onSleeve', 'withheld'),
      ...shown('position', 'shareOfCapital'),
      plan: shown('entry', 'stop', 'target'),
      odds: ODDS,
      levels: LEVEL,
      holderStop: shown('price', 'chance'),
      sizing: () => null,
      ...shown('sellShare', 'unit'),
      memo,
      step: omitted,
      held: omitted,
      sale: omitted,
      ruling: { result: true, articles: shown('number', 'name', 'result', 'detail') },
      summary,
      synthesis: { ...shown('halved', 'overruled'), weights: perSide, evidence: perSide, positions: perSide },
      panel: { opening: TALLY, final: TALLY, changes: shown('agent', 'from', 'to', 'movedBy') },
      challenge: {
        ...shown('changed', 'moved'),
        before: (before) => ({
          action: before.action,
          consensus: before.consensus,
          position: publicSize(before.position, before, holds),
        }),
      },
    },
  );
  return {
    ...seen,
    // A vetoed purchase was sized too.
    ...(holds && verdict.proposed === 'BUY' && { ruling: withoutSize(seen.ruling) }),
    ...((hidesSize || verdict.sizing) && { withheld: hidesSize ? 'size' : 'amounts' }),
  };
}
