import type { Session } from '../../../shared/debate/session';
import { standingAfter } from '../../../shared/debate/standing';
import { hasVoted, VOTE_SIGNS, type Point, type Statement } from '../../../shared/debate/statement';
import type { Verdict } from '../../../shared/debate/verdict';
import { distinctPoints } from '../transcript';

/** A rule's point says how it leans. A model's leans as its speaker does. */
function leanOf(point: Point, speaker: Statement): number {
  if (point.contribution !== undefined) return point.contribution;
  if (hasVoted(speaker)) return VOTE_SIGNS[speaker.vote] * speaker.confidence;
  return speaker.agent === 'bull' ? 1 : -1;
}

/** The debate's points for (1) or against (-1) owning the asset, strongest first. A bad figure disqualifies one. */
export function leaningPoints(session: Session, { panel }: Verdict, side: 1 | -1): Point[] {
  const weightOf = (seat: string): number =>
    panel?.final.votes.find(({ agent }) => agent === seat)?.weight ?? 1;
  return standingAfter(session, session.rounds.length)
    .flatMap((speaker) =>
      distinctPoints(session.rounds, speaker.agent).map((point, place) => ({
        point,
        // Speakers lead with their strongest point.
        force: (side * leanOf(point, speaker) * weightOf(speaker.agent)) / (place + 1),
      })),
    )
    .filter(({ point, force }) => force > 0 && ['verified', 'no-figure'].includes(point.check))
    .sort((a, b) => b.force - a.force)
    .map(({ point }) => point);
}
