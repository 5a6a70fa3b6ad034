import type { VerdictLevel } from '../../../../shared/debate/levels';
import type { Article, Ruling, SummaryLine, Verdict } from '../../../../shared/debate/verdict';
import { CHAIR_FAILED, type Tally } from '../../../../shared/debate/war-room';
import { WITHHELD } from '../../../../shared/export/withheld';
import { omitted, publicPart, shown, type Fields } from './policy';

/** Concentration, and loss per trade. */
const ARTICLES_ON_SIZE = [3, 5];

export const TALLY: Fields<Tally> = {
  ...shown('score', 'action', 'sellFrom', 'coverage', 'thin', 'unanimous'),
  votes: shown('agent', 'weight', 'vote', 'confidence'),
};

/** The action does not depend on what the user holds, so neither do the closes that change it. */
export const LEVEL: Fields<VerdictLevel> = {
  ...shown('side', 'price', 'timeframe', 'action'),
  basis: { ...shown('kind', 'until', 'fact', 'name'), reading: shown('name', 'change') },
};

/** A purchase is never sized below what is held already, and a trim keeps a known share of it. */
export const sizeTellsHolding = (
  { action, position }: Pick<Verdict, 'action' | 'position'>,
  holds: boolean,
): boolean => (action === 'SELL' ? position === null || position > 0 : holds && action === 'BUY');

function withoutSize({ result, articles }: Ruling): Ruling {
  const isOnSize = (article: Article): boolean =>
    ARTICLES_ON_SIZE.includes(article.number) && article.result !== 'not-applicable';
  return {
    // Only those articles can reduce a position.
    result: result !== 'vetoed' && articles.some(isOnSize) ? 'withheld' : result,
    articles: articles.map((article) =>
      isOnSize(article) ? { ...article, result: 'withheld', detail: WITHHELD } : article,
    ),
  };
}

export function publicVerdict(
  verdict: Verdict,
  { holds, chairFailed }: { holds: boolean; chairFailed: boolean },
  summary: (lines: SummaryLine[]) => SummaryLine[],
): Verdict {
  const hidesSize = sizeTellsHolding(verdict, holds);
  const size = (share: number): number | null => (hidesSize ? null : share);
  const perSide = shown('bull', 'bear');
  // A null would be kept, and would tell a holding that is unknown from one that is left out.
  const seen = publicPart(
    { ...verdict, held: undefined, sale: undefined },
    {
      ...shown('action', 'proposed', 'headline', 'consensus', 'confidence', 'horizonDays'),
      // A failed call's message can name the user's server and account.
      warnings: (all) => (chairFailed ? [...all.slice(0, -1), CHAIR_FAILED] : all),
      ...shown('onSleeve', 'withheld'),
      position: size,
      shareOfCapital: size,
      plan: shown('entry', 'stop', 'target'),
      odds: {
        ...shown('up', 'right', 'stopTouched', 'targetTouched'),
        range: shown('p05', 'p10', 'p25', 'p50', 'p75', 'p90', 'p95'),
      },
      levels: LEVEL,
      sizing: () => null,
      ...shown('sellShare', 'unit'),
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
          position: sizeTellsHolding(before, holds) ? null : before.position,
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
