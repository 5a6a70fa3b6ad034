import { closeName } from '../../../shared/debate/levels-wording';
import type { Memo } from '../../../shared/debate/memo';
import { formatChance } from '../../../shared/debate/odds-wording';
import type { Session } from '../../../shared/debate/session';
import { checkedTextSchema, type CheckedText } from '../../../shared/debate/statement';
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
import { leaningPoints } from './leaning-points';
import { ruleAnswer, ruleNotes } from './rule-answer';

/** A page has room for this many lines on each side, of which the documents may take all but one. */
const LINES_A_SIDE = 4;
const POINTS_A_SIDE = 2;

type Place = 'whyItMoved' | 'caseFor' | 'caseAgainst' | 'pricedIn' | 'notes';

function placeOf({ topic, lean }: Highlight): Place {
  if (topic === 'question') return 'notes';
  if (topic === 'move') return 'whyItMoved';
  if (topic === 'new-risk' || lean < 0) return 'caseAgainst';
  return lean > 0 ? 'caseFor' : 'pricedIn';
}

/** A day that moves as far as the one-day VaR, either way, is worth explaining. */
function lastMove(facts: FactReader, isExplained: boolean): Cited | null {
  const change = facts.get('change.1d');
  if (isExplained || !(Math.abs(change) >= Math.abs(facts.get('var.1d')))) return null;
  return facts.say(
    ({ size }) =>
      `The price ${change < 0 ? 'fell' : 'rose'} ${size('change.1d')} in 1 day, which is a large move for it. The rules found nothing that says why.`,
  );
}

function expectations(facts: FactReader): (Cited | null)[] {
  return [
    facts.sayIf(facts.has('company.pe'), ({ value }) => {
      const peers = facts.has('peers.pe') ? `, against a peer median P/E of ${value('peers.pe')}` : '';
      return `Buyers pay a P/E of ${value('company.pe')}${peers}.`;
    }),
    facts.sayIf(
      facts.has('options.implied_move'),
      ({ value }) => `Options price an implied move of ${value('options.implied_move')} either way.`,
    ),
  ];
}

function catalysts(dossier: Dossier, { horizonDays }: Verdict): Memo['catalysts'] {
  const date = earningsDate(dossier);
  if (date === null) return [];
  const isWithin = new FactReader(dossier).get('earnings.days') <= horizonDays;
  const text = `The next earnings report, ${isWithin ? 'within' : 'beyond'} the verdict's horizon.`;
  return [{ ...plainPassage(text), facts: ['earnings.days'], date }];
}

/** The verdict says what each level would do. This says how easily the price could get there. */
function wrongIf({ forecast }: Dossier, { levels = [], horizonDays }: Verdict): CheckedText[] {
  return levels.map(({ side, price, timeframe, basis }) => {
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

const citationsOf = ({ facts, quotes = [] }: CheckedText): string[] => [
  ...facts.filter((id) => id !== 'price.close'),
  ...quotes.map(({ id }) => id),
];

/** The memo of a debate with no model in the chair. It quotes the debate and the documents, so every figure keeps its mark. */
export function memoByRules(session: Session, verdict: Verdict): Memo {
  const { dossier } = session;
  const [check, facts] = [createChecker(dossier), new FactReader(dossier)];
  const highlights = dossier.reading?.highlights ?? [];
  const said = new Set<string>();
  const kept = (line: CheckedText): CheckedText => {
    for (const id of citationsOf(line)) said.add(id);
    return line;
  };
  const isNew = (line: CheckedText): boolean => !citationsOf(line).some((id) => said.has(id));
  const read = (place: Place): CheckedText[] =>
    highlights
      .filter((highlight) => placeOf(highlight) === place)
      .slice(0, LINES_A_SIDE - 1)
      .map(({ text, cites }) => kept(check({ text, facts: cites })));
  const written = (claims: (Cited | null)[]): CheckedText[] =>
    claims
      .flatMap((claim) => (claim ? check(claim) : []))
      .filter(isNew)
      .map(kept);
  const argued = (side: 1 | -1, quoted: CheckedText[]): CheckedText[] => {
    const most = Math.min(quoted.length + POINTS_A_SIDE, LINES_A_SIDE);
    const lines = [...quoted];
    for (const point of leaningPoints(session, verdict, side)) {
      if (lines.length < most && isNew(point)) lines.push(kept(checkedTextSchema.parse(point)));
    }
    return lines;
  };

  // The documents speak first, so that a point which repeats one of them is the one that is left out.
  const [moved, known] = [read('whyItMoved'), read('pricedIn')];
  const [good, bad] = [read('caseFor'), read('caseAgainst')];
  return {
    model: null,
    answer: ruleAnswer(session, verdict),
    notes: ruleNotes(session, verdict),
    whyItMoved: [...written([lastMove(facts, moved.length > 0)]), ...moved],
    caseFor: argued(1, good),
    caseAgainst: argued(-1, bad),
    pricedIn: [...known, ...written(expectations(facts))],
    catalysts: catalysts(dossier, verdict),
    wrongIf: wrongIf(dossier, verdict),
  };
}
