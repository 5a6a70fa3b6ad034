import type { Objection } from '../../../shared/debate/challenge';
import type { Session } from '../../../shared/debate/session';
import type { Voted } from '../../../shared/debate/statement';
import { roleAt } from '../../../shared/roles/roster';
import type { Prompt } from '../../models/models';
import { baseRateLines } from '../base-rates/prompt-lines';
import { objectionLines } from '../devil/challenge';
import { headlineSection, sharedSystem } from '../prompt/full-prompt';
import { retold } from '../prompt/prompt-text';
import { distinctPoints } from '../transcript';
import { readingsAt } from './evidence';
import { briefing, type Unsigned } from './prompts';
import { FACTS_OF_EVERY_ROLE } from './sight';

/** Each specialist reads the documents and its own desk, so that the votes stay independent. A role sees only what it was given. */
function seatSystem(session: Session, seat: string): string {
  const role = roleAt(seat, session.terms.roster);
  if (!role) return sharedSystem(session);
  return sharedSystem(session, {
    facts: ({ id }) => FACTS_OF_EVERY_ROLE.includes(id),
    documents: role.sees.includes('analyst'),
    findings: false,
  });
}

function promptOf(session: Session, seat: string, task: readonly string[]): Prompt {
  const readsNews = seat === 'news' || roleAt(seat, session.terms.roster)?.sees.includes('news');
  const user = [
    briefing(session, seat),
    ...(readsNews ? headlineSection(session.dossier) : []),
    ...baseRateLines(readingsAt(session, seat)),
    ...task,
  ];
  return { system: seatSystem(session, seat), user: user.join('\n') };
}

const POINT_FIELDS =
  'Each has a "claim" (one or two sentences of evidence) and "why" (one sentence on what it means for the price within the horizon).';
const VOTE_FIELDS =
  '"thesis": your view in one sentence, as an answer to the trader\'s question if there is one. "vote": "BUY", "HOLD" or "SELL". "confidence": 0 to 0.95, and over 0.7 only if little in your field speaks against it.';

export function fullOpening(session: Session, seat: string): Prompt {
  return promptOf(session, seat, [
    seat === 'analyst'
      ? "The company's documents are part of your field."
      : 'Keep to your own field, and use the documents only where they bear on it: other seats cover the rest.',
    'This is round 1. Reply in JSON with:',
    `"points": 2 or 3 points, strongest first. ${POINT_FIELDS}`,
    VOTE_FIELDS,
  ]);
}

/** With an `objection`, its points are what the seat hears. */
export function fullLater(
  session: Session,
  own: Voted,
  heard: readonly Unsigned[],
  objection: Objection | null,
): Prompt {
  return promptOf(session, own.agent, [
    `This is round ${objection?.round ?? 2}. You voted ${own.vote} with confidence ${own.confidence}: ${retold(own.thesis)}`,
    ...(objection ? distinctPoints(session.rounds, own.agent) : own.points).map(
      (point) => `- ${retold(point)}`,
    ),
    ...(objection
      ? objectionLines(objection)
      : [
          'Other specialists made these points. Give no weight to a figure that is marked as wrong or as not in the dossier.',
          ...heard.filter(({ rank }) => rank < 2).map(({ alias, point }) => `${alias}: ${retold(point)}`),
        ]),
    'Keep your vote unless one of these points outweighs your own evidence. Reply in JSON with:',
    `"points": one new point that answers the strongest of theirs, or none. ${POINT_FIELDS}`,
    VOTE_FIELDS,
    `"movedBy": if you changed your vote, the id of the point that moved you, such as ${objection?.points[0]?.id ?? 'p1'}; otherwise "none".`,
  ]);
}
