import { closeName } from '../../../shared/debate/levels-wording';
import type { Memo } from '../../../shared/debate/memo';
import { formatChance } from '../../../shared/debate/odds-wording';
import type { Session } from '../../../shared/debate/session';
import { checkedTextSchema, citationsOf, type CheckedText } from '../../../shared/debate/statement';
import { levelsForUser } from '../../../shared/debate/user-levels';
import type { Verdict } from '../../../shared/debate/verdict';
import type { Highlight } from '../../../shared/documents/document';
import type { Dossier } from '../../../shared/dossier/dossier';
import { formatPrice, plural } from '../../../shared/figures';
import { chanceOfTouch } from '../../analysis/odds/chances';
import { createChecker } from '../../dossier/check/check-text';
import type { Cited } from '../draft';
import { FactReader } from '../fact-reader';
import { plainPassage } from '../transcript';
import { earningsDate } from './catalyst-date';
import { companyLines, expectationLines } from './company-lines';
import { leaningPoints } from './leaning-points';
import { ruleAnswer, ruleNotes } from './rule-answer';

/** A page has room for this many lines in a part, of which the documents may take all but one. */
const LINES_A_PART = 4;
const POINTS_A_SIDE = 2;

type Place = 'whyItMoved' | 'caseFor' | 'caseAgainst' | 'pricedIn' | 'notes';

function placeOf({ topic, lean }: Highlight): Place {
  if (topic === 'question') return 'notes';
  if (topic === 'move') return 'whyItMoved';
  if (topic === 'new-risk' || lean < 0) return 'caseAgainst';
  return lean > 0 ? 'caseFor' : 'pricedIn';
}

/** The first on each topic before any second one, so that no topic crowds out another. One that cites nothing new is left out. */
function oneOfEachFirst(all: readonly Highlight[], most: number): Highlight[] {
  const highlights = all.filter(
    ({ cites }, at) => !all.slice(0, at).some((earlier) => cites.every((id) => earlier.cites.includes(id))),
  );
  const rank = (highlight: Highlight): number =>
    highlights.filter(({ topic }) => topic === highlight.topic).indexOf(highlight);
  const kept = highlights.toSorted((a, b) => rank(a) - rank(b)).slice(0, most);
  return highlights.filter((highlight) => kept.includes(highlight));
}

/** A day that moves as far as the one-day VaR, either way, is worth a line even when no highlight tells of it. */
function unexplainedMove(facts: FactReader): Cited | null {
  const change = facts.get('change.1d');
  const isTold = Math.abs(facts.get('move.1') - change) < 1e-6;
  return facts.sayIf(
    !isTold && Math.abs(change) >= Math.abs(facts.get('var.1d')),
    ({ size }) =>
      `The price ${change < 0 ? 'fell' : 'rose'} ${size('change.1d')} in 1 day, which is a large move for it. The rules found nothing that says why.`,
  );
}

function catalysts(dossier: Dossier, { horizonDays }: Verdict): Memo['catalysts'] {
  const date = earningsDate(dossier);
  if (date === null) return [];
  const isWithin = new FactReader(dossier).get('earnings.days') <= horizonDays;
  const text = `The next earnings report, ${isWithin ? 'within' : 'beyond'} the verdict's horizon.`;
  return [{ ...plainPassage(text), facts: ['earnings.days'], date }];
}

/** The verdict says what each level would do. This says how easily the price could get there. */
function wrongIf({ forecast }: Dossier, { levels, holderStop, horizonDays }: Verdict): CheckedText[] {
  // The holding is left out, so that these lines tell nothing of it.
  return levelsForUser({ levels, holderStop }).changes.map(({ side, price, timeframe, basis }) => {
    const event =
      basis.kind === 'stop'
        ? `A ${side === 'below' ? 'fall' : 'rise'} to the stop at ${formatPrice(price)}`
        : `A ${closeName(timeframe)} ${side} ${formatPrice(price)}`;
    const chance =
      forecast?.volatility &&
      ` The chance that the price touches that within ${plural(horizonDays, 'day')} is ${formatChance(chanceOfTouch(forecast, price))}.`;
    return plainPassage(`${event}.${chance || ''}`);
  });
}

/** The memo of a debate with no model in the chair. It quotes the debate and the documents, so every figure keeps its mark. */
export function memoByRules(session: Session, verdict: Verdict): Memo {
  const { dossier } = session;
  const [check, facts] = [createChecker(dossier), new FactReader(dossier)];
  const highlights = dossier.reading?.highlights ?? [];
  const cited = new Set<string>();
  /** Adds lines until there are `most`, passing over any that rests on what has been said. Many cite the close. */
  const filled = (lines: CheckedText[], offered: readonly CheckedText[], most: number): CheckedText[] => {
    for (const line of offered) {
      const ids = citationsOf(line).filter((id) => id !== 'price.close');
      if (lines.length >= most || ids.some((id) => cited.has(id))) continue;
      lines.push(checkedTextSchema.parse(line));
      for (const id of ids) cited.add(id);
    }
    return lines;
  };
  const read = (place: Place): CheckedText[] =>
    oneOfEachFirst(
      highlights.filter((highlight) => placeOf(highlight) === place),
      LINES_A_PART - 1,
    ).map(({ text, cites }) => check({ text, facts: cites }));
  const written = (claims: (Cited | null)[]): CheckedText[] =>
    claims.flatMap((claim) => (claim ? check(claim) : []));
  const isMarginTold = highlights.some(({ topic }) => topic === 'margins');
  const argued = (side: 1 | -1, quoted: CheckedText[]): CheckedText[] => {
    const lines = filled(quoted, written(companyLines(facts, side, isMarginTold)), LINES_A_PART - 1);
    const most = Math.min(lines.length + POINTS_A_SIDE, LINES_A_PART);
    return filled(lines, leaningPoints(session, verdict, side), most);
  };

  // The documents speak first, so that a point which repeats one of them is the one that is left out.
  for (const id of highlights.flatMap(({ cites }) => cites)) cited.add(id);
  return {
    model: null,
    answer: ruleAnswer(session, verdict),
    notes: ruleNotes(session, verdict),
    whyItMoved: [...filled([], written([unexplainedMove(facts)]), 1), ...read('whyItMoved')],
    caseFor: argued(1, read('caseFor')),
    caseAgainst: argued(-1, read('caseAgainst')),
    pricedIn: filled(read('pricedIn'), written(expectationLines(facts)), LINES_A_PART),
    catalysts: catalysts(dossier, verdict),
    wrongIf: wrongIf(dossier, verdict),
  };
}
