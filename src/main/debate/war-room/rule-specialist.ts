import type { Dossier } from '../../../shared/dossier/dossier';
import { isTextbook, type Rules } from '../../../shared/settings/rules';
import { VOTE_SIGNS, type Action, type Point, type Voted } from '../../../shared/debate/statement';
import {
  leastConfidence,
  MOST_CONFIDENCE,
  SPECIALISTS,
  type SpecialistName,
} from '../../../shared/debate/war-room';
import { rememberLast, rememberUpTo } from '../../analysis/remember';
import { roundTo, sum } from '../../analysis/statistics';
import { withBaseRates } from '../base-rates/attach';
import type { VoteDraft } from '../draft';
import { FactReader } from '../fact-reader';
import { discountsOf } from '../lean/bearing';
import { leadingNames } from '../transcript';
import { onResults } from './sight';
import { SPECIALIST_RULES } from './specialists';
import type { Reading } from './specialists/specialist';
import { actionAt } from './tally';

const HOLD_CONFIDENCE = 0.5;
const FAINT = 0.03;

export const strongestFirst = (a: Reading, b: Reading): number =>
  Number(b.decisive ?? false) - Number(a.decisive ?? false) ||
  Math.abs(b.contribution) - Math.abs(a.contribution);

function discount(readings: Reading[], dossier: Dossier): void {
  const discounts = discountsOf(readings, ({ contribution }) => contribution, dossier);
  for (const [index, reading] of readings.entries()) {
    const { share = 1, note = '' } = discounts[index] ?? {};
    if (share === 1) continue;
    reading.contribution = roundTo(reading.contribution * share, 4);
    reading.why += note;
    if (reading.doubt) reading.doubt *= share;
  }
}

const rulesOf = rememberUpTo(SPECIALISTS.length, (seat: SpecialistName) =>
  Object.entries(SPECIALIST_RULES[seat].rules).map(([name, read]) => ({ rule: `${seat}.${name}`, read })),
);

function read(seat: SpecialistName, dossier: Dossier, rules: Rules): Reading[] {
  const facts = new FactReader(dossier);
  const readings: Reading[] = [];
  for (const { rule, read: readBy } of rulesOf(seat)) {
    const found = readBy(facts, rules) ?? [];
    // Each reading is new, and a backtest makes too many of them to copy.
    for (const reading of Array.isArray(found) ? found : [found]) {
      reading.rule = rule;
      reading.contribution = roundTo(reading.contribution, 4);
      readings.push(reading);
    }
  }
  if (!isTextbook(rules)) discount(readings, dossier);
  const found = withBaseRates(readings, dossier).sort(strongestFirst);
  if (seat !== 'analyst' || found.length === 0) return found;
  const quoted = onResults(dossier.reading).map(({ text, cites }) => ({
    name: 'its latest results',
    contribution: 0,
    claim: { text, facts: cites },
    why: '',
  }));
  return [...found, ...quoted];
}

const readerFor = rememberLast((dossier: Dossier, rules: Rules) =>
  rememberUpTo(SPECIALISTS.length, (seat: SpecialistName) => read(seat, dossier, rules)),
);

/** Strongest first, and read once for all the turns of a debate. */
export function readingsOf(seat: SpecialistName, dossier: Dossier, rules: Rules): readonly Reading[] {
  return readerFor(dossier, rules)(seat);
}

export function totalOf(readings: readonly Reading[]): number {
  const decisive = readings.find((reading) => reading.decisive);
  return decisive?.contribution ?? roundTo(sum(readings.map(({ contribution }) => contribution)), 9);
}

const doubtIn = (readings: readonly Reading[]): number => sum(readings.map(({ doubt = 0 }) => doubt));

function confidenceOf(vote: Action, readings: readonly Reading[], rules: Rules): number {
  const cap = Math.min(MOST_CONFIDENCE, ...readings.map((reading) => reading.cap ?? 1));
  const plain = vote === 'HOLD' ? HOLD_CONFIDENCE : Math.min(MOST_CONFIDENCE, Math.abs(totalOf(readings)));
  return roundTo(Math.max(leastConfidence(rules), Math.min(plain - doubtIn(readings), cap)), 4);
}

/** The sum that a trade needs. A case must outlast its doubts, except in the textbook. */
export const sumNeeded = (readings: readonly Reading[], rules: Rules): number =>
  isTextbook(rules) ? rules.voteSum : roundTo(rules.voteSum + doubtIn(readings), 9);

/** The horizon can leave so little of a reading that it is not worth naming as a reason. */
export const isFaint = ({ contribution }: Reading, rules: Rules): boolean =>
  !isTextbook(rules) && Math.abs(contribution) < FAINT;

function writeThesis(vote: Action, readings: readonly Reading[], rules: Rules): string {
  const leaning = (sign: number): Reading[] =>
    readings.filter(
      (reading) => reading.contribution * sign > 0 && (sign === VOTE_SIGNS[vote] || !isFaint(reading, rules)),
    );
  if (vote !== 'HOLD') {
    const [backing, against] = [leaning(VOTE_SIGNS[vote]), leaning(-VOTE_SIGNS[vote])];
    return `I would ${vote.toLowerCase()}, on ${leadingNames(backing)}${against.length > 0 ? `, despite ${leadingNames(against)}` : ''}.`;
  }
  const [up, down] = [leaning(1), leaning(-1)];
  const total = totalOf(readings);
  if (Math.abs(total) >= rules.voteSum) {
    const doubts = leadingNames(readings.filter(({ doubt }) => doubt));
    return `I would wait: my readings lean ${total > 0 ? 'up' : 'down'}, but I am too unsure, given ${doubts}.`;
  }
  if (up.length > 0 && down.length > 0)
    return `I would wait: I see ${leadingNames(up)} on one side, and ${leadingNames(down)} on the other.`;
  if (up.length + down.length === 0) {
    const does = readings.some(({ contribution }) => contribution !== 0)
      ? 'has much bearing on this call'
      : 'points either way';
    return `I would wait: nothing that I follow ${does}.`;
  }
  return `I would wait: there is a case to ${up.length > 0 ? 'buy' : 'sell'}, on ${leadingNames([...up, ...down])}, but it is too slight.`;
}

export function draftOf(vote: Action, readings: readonly Reading[], thesis: string, rules: Rules): VoteDraft {
  const points = readings.map(({ claim, why, contribution }) => ({ ...claim, why, contribution }));
  return { vote, confidence: confidenceOf(vote, readings, rules), thesis, points, movedBy: null };
}

/** The seat keeps its vote, and makes no new point. */
export function keeping({ vote, confidence }: Voted, thesis: string): VoteDraft {
  return { vote, confidence, thesis, points: [], movedBy: null };
}

/** Adds up the signed readings. */
export function openByRules(readings: readonly Reading[], rules: Rules): VoteDraft {
  const vote = actionAt(totalOf(readings), sumNeeded(readings, rules));
  const cuts = readings.filter(({ cutsSize }) => cutsSize);
  const sizing = cuts.length > 0 ? ` I cut the size of any new position, for ${leadingNames(cuts)}.` : '';
  return draftOf(vote, readings, writeThesis(vote, readings, rules) + sizing, rules);
}

/**
 * How hard a point pushes toward BUY. One that its own author outvoted does not push at all,
 * and a model's verified point pushes as hard as the vote that it backs.
 */
function pushOf({ check, contribution }: Point, { vote, confidence }: Voted): number {
  const push = contribution ?? VOTE_SIGNS[vote] * confidence;
  return check === 'verified' && push * VOTE_SIGNS[vote] > 0 ? push : 0;
}

/**
 * A point against a rule specialist is in its author's vote already, so it moves nobody else.
 * In the textbook, the strongest verified one can talk each specialist down to HOLD, but never into a trade.
 */
export function reconsiderByRules(
  readings: readonly Reading[],
  own: Voted,
  others: readonly Voted[],
  rules: Rules,
): VoteDraft {
  // A seat that a model opened from keeps that vote: the rules can't speak for its reasons.
  if (own.model !== null) return keeping(own, 'The opening vote stands.');
  const sign = VOTE_SIGNS[own.vote];
  const [strongest] = others
    .flatMap((statement) =>
      statement.points.map((point) => ({ id: point.id, push: pushOf(point, statement) })),
    )
    .filter(({ push }) => push * sign < 0)
    .sort((a, b) => Math.abs(b.push) - Math.abs(a.push));
  const stands = (thesis: string): VoteDraft =>
    isTextbook(rules) ? draftOf(own.vote, readings, thesis, rules) : keeping(own, thesis);
  if (sign === 0) return stands('My own facts have not changed, so I still wait.');
  if (!strongest) return stands('Nobody votes the opposite way on a verified point, so my vote stands.');
  if (!isTextbook(rules))
    return stands('The strongest point against me is counted in its author’s vote already, so mine stands.');
  const weighed = totalOf(readings) + strongest.push * rules.persuasion;
  if (readings.some(({ decisive }) => decisive) || weighed * sign >= rules.voteSum - 1e-9) {
    return stands('The strongest point against me is not enough to undo my case, so my vote stands.');
  }
  const thesis = `My case to ${own.vote.toLowerCase()} was slim, and that point outweighs its margin, so I would wait.`;
  return { ...draftOf('HOLD', readings, thesis, rules), movedBy: strongest.id };
}
