import { findTie, type Tie } from './attribution';
import { ratio } from './compare';
import { comparison } from './comparison';
import { LIKELY_MEANT } from './figure-forms';
import type { Finding } from './finding';
import { judgeAgainst, judgeTied } from './judge-tied';
import { judgeUntied } from './judge-untied';
import type { Mention } from './mentions';
import { named, type Quantity } from './quantities';
import type { Case } from './scene';

/** "A close of 100 above the EMA" gives the close; "the close is 100 above the EMA" gives a distance. */
function givesDistance({ figure, wording, all }: Case, tie: Tie | null, gaps: readonly Quantity[]): boolean {
  const own = tie ? named(tie.mentions, figure, all) : [];
  if (gaps.length === 0 || own.length === 0) return gaps.length > 0;
  if (/\b(?:at|of) ?$|\($/i.test(wording.lead) && tie?.link === 'plain') return false;
  if (tie?.mentions[0]?.naming === 'period') return true;
  const nearest = (quantities: readonly Quantity[]): number =>
    Math.min(...quantities.map((quantity) => ratio(figure, quantity) || 1));
  return (
    /\b(?:is|are|by|lies|sits|stands) $/i.test(wording.lead) ||
    nearest(gaps) <= nearest(own) ||
    nearest(own) > LIKELY_MEANT
  );
}

/** What the words alone make of a figure. */
export interface Judgement {
  /** Null when the figure seems to claim nothing. */
  finding: Finding | null;
  /** The name that the finding rests on, or `distance` for a comparison of two. */
  basis: Tie | 'distance' | null;
}

export function judgeFigure(situation: Case): Judgement {
  const { scene, figure, wording, all, taken } = situation;
  const fits = (mention: Mention): boolean =>
    named([mention], figure, all).length > 0 || (mention.meanings.length === 0 && figure.written !== 'bars');
  const tie = findTie(scene, figure, fits, taken);

  const gaps = comparison(scene, figure, wording, all);
  if (givesDistance(situation, tie, gaps)) {
    const finding = judgeAgainst(gaps, situation);
    // "A fall to support would cost 5%" can be checked; "it could run 5% above the band" can't.
    const isOpen = wording.hypothetical && finding.status !== 'verified' && !/\bto the\b/i.test(wording.lead);
    return { finding: wording.proposal || isOpen ? null : finding, basis: 'distance' };
  }
  const finding = tie ? judgeTied(tie, situation) : undefined;
  if (tie && finding !== undefined) return { finding, basis: tie };
  return { finding: wording.proposal ? null : judgeUntied(situation), basis: null };
}
