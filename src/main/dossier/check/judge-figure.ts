import { findTie, leadsToFigure, type Attribution } from './attribution';
import { isRound, matches, ratio, satisfiesBound } from './compare';
import { comparison } from './comparison';
import { earlierReading } from './earlier-readings';
import { continuesPlan, isCap, isIncidental, isProjected, isScaleMark, LIKELY_MEANT } from './figure-forms';
import { judgeAgainst, judgeTied } from './judge-tied';
import { factsOf, type Mention } from './mentions';
import {
  bestMeanings,
  contradicted,
  named,
  stated,
  UNSUPPORTED,
  verified,
  type Finding,
  type Quantity,
} from './quantities';
import type { FigureContext } from './parsed-sentence';

interface Offer {
  /** What the sentence's free names may mean. */
  said: Quantity[];
  cites: Quantity[];
}

function offered({ parsed, figure, wording, taken, confirmed, cited, all }: FigureContext): Offer {
  const isTaken = (mention: Mention): boolean =>
    taken.has(mention) || (mention.start > figure.start && leadsToFigure(parsed, mention));
  const spokenFor = parsed.mentions
    .filter(isTaken)
    .map((mention) => bestMeanings(mention, () => true))
    .flatMap((facts) => (facts.length === 1 ? facts : []));
  const free = parsed.mentions.filter((mention) => !isTaken(mention));
  const said = named(free, figure, all);
  const isMove = figure.written === 'percent' && wording.direction !== 0 && said.length === 0;
  const moves = isMove ? [...all.values()].filter(({ id }) => id.startsWith('change.')) : [];
  const cites = stated(
    cited.filter((fact) => !spokenFor.includes(fact) && !confirmed.has(fact.id)),
    figure,
    all,
  );
  return { said: cites.length > 0 ? said : [...said, ...stated(moves, figure, all)], cites };
}

/** Judges a figure that no name is tied to, by the sentence's other names and the citations. */
function judgeUntied(context: FigureContext): Finding | null {
  const { parsed, figure, wording, cited, all } = context;
  const { said, cites } = offered(context);
  const isMatch = (quantity: Quantity): boolean => matches(figure, wording, quantity);
  const isLikely = (quantity: Quantity): boolean => ratio(figure, quantity) <= LIKELY_MEANT;
  if (isIncidental(figure) && figure.written !== 'bars') return null;
  if (isScaleMark(figure, [...factsOf(parsed.mentions), ...cited])) return null;

  const match = [...said, ...cites].find(isMatch);
  if (match) return verified(match);
  // No fact is in ATRs, so a multiple that is not a distance is the width of a stop.
  if (wording.hypothetical || isProjected(context) || figure.written === 'atrs') return null;
  if (figure.written === 'bars') {
    const [event] = named(
      parsed.mentions.filter(({ naming }) => naming === 'name'),
      figure,
      all,
    );
    return event ? contradicted(event) : null;
  }

  const likely = [said, cites].map((tier) => tier.filter(isLikely)).find(({ length }) => length > 0) ?? [];
  if (wording.bound && isRound(figure)) {
    const close = stated([all.get('price.close') ?? []].flat(), figure, all).filter(isLikely);
    if ([...likely, ...close].some((quantity) => satisfiesBound(figure, wording, quantity))) return null;
  }
  if (likely.length === 0 && (isCap(context) || continuesPlan(context))) return null;
  const [meant, rival] = likely;
  return meant && !rival ? contradicted(meant) : UNSUPPORTED;
}

/** "A close of 100 above the EMA" gives the close; "the close is 100 above the EMA" gives a distance. */
function givesDistance(
  { figure, wording, all }: FigureContext,
  tie: Attribution | null,
  gaps: readonly Quantity[],
): boolean {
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
  basis: Attribution | 'distance' | null;
}

export function judgeFigure(context: FigureContext): Judgement {
  const { parsed, figure, wording, all, taken } = context;
  const past = earlierReading(context);
  if (past) return { finding: verified(past), basis: null };
  const fits = (mention: Mention): boolean =>
    named([mention], figure, all).length > 0 || (mention.meanings.length === 0 && figure.written !== 'bars');
  const tie = findTie(parsed, figure, fits, taken);

  const gaps = comparison(parsed, figure, wording, all);
  if (givesDistance(context, tie, gaps)) {
    const finding = judgeAgainst(gaps, context);
    // "A fall to support would cost 5%" can be checked; "it could run 5% above the band" can't.
    const isOpen = wording.hypothetical && finding.status !== 'verified' && !/\bto the\b/i.test(wording.lead);
    return { finding: wording.proposal || isOpen ? null : finding, basis: 'distance' };
  }
  const finding = tie ? judgeTied(tie, context) : undefined;
  if (tie && finding !== undefined) return { finding, basis: tie };
  return { finding: wording.proposal ? null : judgeUntied(context), basis: null };
}
