import type { Objection } from '../../../shared/debate/challenge';
import type { Rules } from '../../../shared/settings/rules';
import { VOTE_SIGNS, type Point, type Voted } from '../../../shared/debate/statement';
import { roundTo, sum } from '../../analysis/statistics';
import { forceOf } from '../devil/rule-devil';
import type { VoteDraft } from '../draft';
import { isCovered } from './evidence';
import { draftOf, keeping, openByRules, sumNeeded, totalOf } from './rule-specialist';
import type { Reading } from './specialists/specialist';

/**
 * A rule specialist takes in a share of all the verified objections on facts that it had not weighed. They can talk it
 * down to HOLD. Against a HOLD they can also tip it into a trade, but only the way that its own facts already lean.
 * `isOwn` tells the objections that fall to this seat.
 */
export function answerByRules(
  readings: readonly Reading[],
  own: Voted,
  objection: Objection,
  rules: Rules,
  isOwn: (point: Point) => boolean,
): VoteDraft {
  const stands = (thesis: string): VoteDraft => keeping(own, thesis);
  const { urges, against, points } = objection;
  if (own.model !== null) return stands('The vote stands: the rules cannot speak for a model’s reasons.');
  if (own.vote === urges) return stands(`I already vote ${urges}, so I have nothing to defend.`);
  if (own.vote !== openByRules(readings, rules).vote)
    return stands('I have given way once already, and I still wait.');

  const sound = points.filter((point) => forceOf(point, rules) > 0);
  const mine = sound.filter(isOwn);
  if (sound.length > 0 && mine.length === 0)
    return stands('Those points are for other seats to weigh, so my vote stands.');
  const fresh = mine.filter(({ facts }) => !isCovered(facts, readings));
  const [strongest] = fresh;
  if (!strongest) {
    return stands(
      `${sound.length > 0 ? 'I had weighed those facts already' : 'No objection rests on a verified figure that points either way'}, so my vote stands.`,
    );
  }
  const lean = totalOf(readings) * VOTE_SIGNS[urges];
  const weighed = roundTo(lean + sum(fresh.map((point) => forceOf(point, rules))) * rules.persuasion, 9);
  if (own.vote === 'HOLD') {
    if (against !== 'HOLD') return stands(`I did not vote ${against}, and I still wait.`);
    if (lean <= 0 || weighed < sumNeeded(readings, rules))
      return stands('Even with those points my facts do not make a trade, so I still wait.');
    const thesis = `My own facts already leaned that way, and those points make it enough to ${urges.toLowerCase()}.`;
    return { ...draftOf(urges, readings, thesis, rules), points: [], movedBy: strongest.id };
  }
  if (readings.some(({ decisive }) => decisive) || -weighed >= sumNeeded(readings, rules)) {
    return stands('Taken together, the objections are not enough to undo my case, so my vote stands.');
  }
  const thesis = `The objections outweigh the margin of my case to ${own.vote.toLowerCase()}, so I would wait.`;
  return { ...draftOf('HOLD', readings, thesis, rules), points: [], movedBy: strongest.id };
}
