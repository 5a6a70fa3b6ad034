import { CHALLENGE_TITLES, objectionIn, type Objection } from '../../../shared/debate/challenge';
import { formatNumber, listed, signed } from '../../../shared/figures';
import { stanceOf } from '../../../shared/review/analysis/stances';
import { seatName } from '../../../shared/debate/seats';
import type { Session } from '../../../shared/debate/session';
import { standingAfter } from '../../../shared/debate/standing';
import type { Verdict } from '../../../shared/debate/verdict';
import { unheardIn, leadingPoint, plainPassage, summaryLine } from '../transcript';

function whoMoved(session: Session, round: number): string[] {
  const before = new Map(
    standingAfter(session, round - 1).map((said) => [said.agent, stanceOf(said).position]),
  );
  return standingAfter(session, round)
    .filter((said) => stanceOf(said).position !== before.get(said.agent))
    .map(({ agent }) => agent);
}

function describeEffect(
  { against, points }: Objection,
  before: Verdict,
  after: Verdict,
  moved: string[],
  unheard: string[],
): string {
  if (points.length === 0) return `It found no fact that speaks against ${against}, so nothing changed.`;
  const [from, to] = [before, after].map(({ consensus }) => signed(formatNumber(consensus, 1)));
  const who = moved.length > 0 ? `${listed(moved.map(seatName))} moved` : 'Nobody moved';
  const unanswered = unheard.length > 0 ? ` ${listed(unheard.map(seatName))} could not answer.` : '';
  const shift = `${who}, and the consensus ${from === to ? `stayed at ${to}` : `went from ${from} to ${to}`}.${unanswered}`;
  if (before.action !== after.action)
    return `It changed the verdict from ${before.action} to ${after.action}. ${shift}`;
  return moved.length + unheard.length === 0 && from === to
    ? `It changed nothing: every seat heard the case against ${against}, and nobody moved.`
    : `The verdict is still ${after.action}. ${shift}`;
}

/** Adds what the challenge did. `decide` gives the format's verdict on the debate as it stood before it. */
export function withChallengeResult(
  verdict: Verdict,
  session: Session,
  decide: (earlier: Session) => Verdict,
): Verdict {
  const objection = objectionIn(session);
  if (!objection) return verdict;
  const before = decide({ ...session, rounds: session.rounds.slice(0, objection.round - 1) });
  const moved = whoMoved(session, objection.round);
  const unheard = unheardIn(session.rounds[objection.round - 1]);
  const effect = plainPassage(describeEffect(objection, before, verdict, moved, unheard));
  const best = leadingPoint(objection.points);
  const { action, consensus, position } = before;
  return {
    ...verdict,
    summary: [
      ...verdict.summary,
      summaryLine(CHALLENGE_TITLES.effect, effect),
      ...(best ? [summaryLine(CHALLENGE_TITLES.objection, best)] : []),
    ],
    challenge: { before: { action, consensus, position }, changed: action !== verdict.action, moved },
  };
}
