import { isRound } from './compare';
import { differences, echoesLabel, matching, nearlyMisses, owed } from './evidence';
import { isIncidental, isRough, isRoughMove, isScaleMark } from './figure-forms';
import { UNSUPPORTED, type Finding } from './finding';
import { factsOf } from './mentions';
import { stated, type Quantity } from './quantities';
import type { Case } from './scene';

const OWN_PLAN = /\b(?:I|we|my|our|buy|sell|add|exit|enter|short|accumulate)\b/i;

/** Whether the figure's own form shows that it is no reading: a round bound, a rough forecast, a scale's mark. */
function isClearlyNoClaim(situation: Case): boolean {
  const { scene, figure, wording, cited, hypothetical } = situation;
  if (hypothetical || figure.written === 'bars' || figure.written === 'atrs') return true;
  if (isScaleMark(figure, [...factsOf(scene.mentions), ...cited])) return true;
  if (wording.bound && isRound(figure) && (figure.written !== 'percent' || isRough(figure))) return true;
  const isWhole = isRough(figure) && figure.readings.some(({ step }) => step >= 1);
  const looksAhead = wording.outlook || wording.hypothetical || wording.proposal;
  return looksAhead && (isWhole || isRoughMove(situation));
}

/** "A break below 181.30", to the cent, refers to a level. "I would sell below 181.30" chooses one. */
function refersToLevel({ scene, figure, wording }: Case): boolean {
  const isPrice = figure.written === 'money' || figure.written === 'plain';
  const isTrigger = wording.hypothetical && wording.bound !== null && !wording.proposal;
  return isPrice && isTrigger && !isRough(figure) && !OWN_PLAN.test(scene.text);
}

/** What the figure would be a wrong value of. A proposal can misstate only a size that the dossier works out. */
function expected(gaps: readonly Quantity[], situation: Case): Quantity[] {
  const unsaid = owed(situation);
  if (situation.wording.proposal) return unsaid.filter(({ fact }) => fact.id.startsWith('size.'));
  return situation.figure.written === 'percent' ? [...unsaid, ...gaps] : unsaid;
}

/** A figure that was passed over is a claim after all if it narrowly misses what the point cites and leaves unsaid. */
export function reviewSilence(situation: Case): Finding | null {
  const { figure, cited, all } = situation;
  if (isClearlyNoClaim(situation)) return null;
  // Any small count is the difference of two others.
  const gaps = isIncidental(figure) ? [] : differences(situation);
  const isClaim = refersToLevel(situation) || nearlyMisses(expected(gaps, situation), situation);
  if (!isClaim || echoesLabel(situation)) return null;
  const known = stated(isRound(figure) && cited.length > 0 ? cited : [...all.values()], figure, all);
  return matching([...known, ...gaps], situation).length > 0 ? null : UNSUPPORTED;
}
