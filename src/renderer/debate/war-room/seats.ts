import type { Session } from '../../../shared/session';
import type { LiveTurn } from '../../../shared/session-views';
import type { Statement } from '../../../shared/statement';
import { SPECIALISTS, type SpecialistName } from '../../../shared/war-room';

/** Where one specialist stands at this moment of a debate. */
export interface Seat {
  name: SpecialistName;
  weight: number;
  /** Who spoke last, or is to speak. */
  model: string | null;
  opening: Statement | undefined;
  second: Statement | undefined;
  turn: LiveTurn | undefined;
}

export function seatsOf({ rounds, terms }: Session, live: readonly LiveTurn[]): Seat[] {
  return SPECIALISTS.map((name) => {
    const [opening, second] = rounds.map(({ statements }) => statements.find(({ agent }) => agent === name));
    const last = second ?? opening;
    return {
      name,
      weight: terms.rules[`${name}Weight`],
      model: last ? last.model : (terms.seating[name]?.model ?? null),
      opening,
      second,
      turn: live.find(({ seat }) => seat === name),
    };
  });
}
