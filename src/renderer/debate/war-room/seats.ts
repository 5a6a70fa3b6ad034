import type { Role } from '../../../shared/roles/role';
import { roleAt, votingSeats, weightOf } from '../../../shared/roles/roster';
import type { Session } from '../../../shared/debate/session';
import type { LiveTurn } from '../../../shared/debate/session-views';
import { standingAfter } from '../../../shared/debate/standing';
import type { Statement } from '../../../shared/debate/statement';

/** Where one seat stands at this moment of a debate. */
export interface Seat {
  name: string;
  /** Undefined for a built-in specialist. */
  role: Role | undefined;
  weight: number;
  /** Who spoke last, or is to speak. */
  model: string | null;
  /** Its statements, the opening first. */
  said: { round: number; statement: Statement }[];
  opening: Statement | undefined;
  /** Its last word, which stands when a later call fails. */
  last: Statement | undefined;
  turn: LiveTurn | undefined;
}

export function seatsOf({ rounds, terms }: Session, live: readonly LiveTurn[]): Seat[] {
  const standing = standingAfter({ rounds }, rounds.length);
  return votingSeats(terms.roster).map((name) => {
    const said = rounds.flatMap(({ number: round, statements }) =>
      statements.filter(({ agent }) => agent === name).map((statement) => ({ round, statement })),
    );
    const last = standing.find(({ agent }) => agent === name);
    return {
      name,
      role: roleAt(name, terms.roster),
      weight: weightOf(name, terms.rules, terms.roster),
      model: last ? last.model : (terms.seating[name]?.model ?? null),
      said,
      opening: said[0]?.statement,
      last,
      turn: live.find(({ seat }) => seat === name),
    };
  });
}
