import { SIDES, type Briefs } from '../../../shared/debate/bull-bear';
import { objectionIn } from '../../../shared/debate/challenge';
import type { Session } from '../../../shared/debate/session';
import type { Verdict } from '../../../shared/debate/verdict';
import { brokenChallenge, devilTurn } from '../devil/challenge';
import { withChallengeResult } from '../devil/result';
import type { Step } from '../format';
import { conclude } from './conclude';
import { judgeRound } from './judge';
import { systemPrompt } from './prompts';
import { defenceTurn } from './turns';

/** From the moment that the jury is in: the case against the outcome, the sides' answers, and the verdict. */
export function challengeRound(session: Session, briefs: Briefs): Step {
  const { challenge, rounds, terms } = session;
  const objection = objectionIn(session);
  const broken = brokenChallenge(session);
  if (broken) return broken;
  const answers = objection && rounds[objection.round - 1];
  if (objection && objection.points.length > 0 && !answers?.judgement) {
    const waiting = SIDES.filter((side) => !answers?.statements.some(({ agent }) => agent === side));
    if (waiting.length > 0) return { turns: waiting.map((side) => defenceTurn(session, side, objection)) };
    const judged = judgeRound(rounds, terms);
    const ending = judged.ending === 'unheard' ? 'unheard' : 'answered';
    return { event: { type: 'judged', round: objection.round, judgement: { ...judged, ending } } };
  }

  const event = conclude(session, briefs);
  if (event.type !== 'verdict') return { event };
  const { verdict } = event;
  if (!challenge) {
    return {
      turns: [devilTurn(session, verdict.synthesis?.overruled ? 'HOLD' : verdict.proposed, systemPrompt)],
    };
  }
  const decide = (earlier: Session): Verdict => {
    const concluded = conclude(earlier, briefs);
    if (concluded.type !== 'verdict') throw new Error('A debate with no outcome was challenged.');
    return concluded.verdict;
  };
  return { event: { type: 'verdict', verdict: withChallengeResult(verdict, session, decide) } };
}
