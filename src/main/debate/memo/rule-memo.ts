import type { Memo } from '../../../shared/debate/memo';
import type { Session } from '../../../shared/debate/session';
import { checkedTextSchema, citationsOf, type CheckedText } from '../../../shared/debate/statement';
import type { Verdict } from '../../../shared/debate/verdict';
import type { Highlight } from '../../../shared/documents/document';
import type { Dossier } from '../../../shared/dossier/dossier';
import { formatPrice, plural } from '../../../shared/figures';
import { DEFAULT_COSTS, breakEven } from '../../../shared/record/costs';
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

/** How the horizon would have to end. The levels on the way there are the verdict's to tell. */
function wrongIf({ forecast }: Dossier, { action, odds, horizonDays }: Verdict): CheckedText[] {
  if (!forecast || !odds) return [];
  const ends = {
    BUY: `no higher than about ${formatPrice(forecast.price * breakEven(DEFAULT_COSTS))}, which only covers the costs of trading`,
    SELL: `no lower than ${formatPrice(forecast.price)}`,
    HOLD: 'outside the range in the odds: a rise that waiting misses, or a fall that holding suffers',
  };
  return [plainPassage(`In ${plural(horizonDays, 'day')} the price is ${ends[action]}.`)];
}

/** The test that the company has set itself. Its line cites the outlook, and repeats none of its figures. */
function outlookTest({ reading }: Dossier, { action }: Verdict): Cited[] {
  const outlook = reading?.highlights.find(({ topic }) => topic === 'outlook');
  if (!outlook || action === 'HOLD') return [];
  const text = `The company ${action === 'BUY' ? 'cuts or misses' : 'raises or beats'} its outlook.`;
  return [{ text, facts: outlook.cites.slice(0, 1) }];
}

/** An empty case against would read as safety, so the risk of any holding stands in. */
const usualRisk = (facts: FactReader): Cited | null =>
  facts.sayIf(
    facts.has('var.1d'),
    ({ value }) =>
      `Any holding can fall: its 1-day VaR is ${value('var.1d')}, and one day in twenty has been worse.`,
  );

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
  const whyItMoved = [...filled([], written([unexplainedMove(facts)]), 1), ...read('whyItMoved')];
  const [caseFor, caseAgainst] = [argued(1, read('caseFor')), argued(-1, read('caseAgainst'))];
  return {
    model: null,
    answer: ruleAnswer(session, verdict),
    notes: ruleNotes(session, verdict),
    whyItMoved,
    caseFor,
    caseAgainst: caseAgainst.length > 0 ? caseAgainst : written([usualRisk(facts)]),
    pricedIn: filled(read('pricedIn'), written(expectationLines(facts)), LINES_A_PART),
    catalysts: catalysts(dossier, verdict),
    wrongIf: [...wrongIf(dossier, verdict), ...outlookTest(dossier, verdict).map(check)],
  };
}
