import { listed } from '../../shared/figures';
import { seatName } from '../../shared/debate/seats';
import type { Round } from '../../shared/debate/session';

/** The seats whose call failed in that round. */
export function unheardIn(round: Round | undefined): string[] {
  return round?.statements.flatMap(({ agent, status }) => (status === 'failed' ? agent : [])) ?? [];
}

/** Only a seat that spoke in the opening is asked again, so each later failure leaves a last word standing. */
export function standingWarnings(rounds: readonly Round[]): string[] {
  return rounds.slice(1).flatMap((round) => {
    const seats = unheardIn(round).map(seatName);
    const stand = seats.length > 1 ? 'their earlier votes stand' : 'its earlier vote stands';
    return seats.length > 0
      ? `${listed(seats)} could not be heard in round ${round.number}, so ${stand}.`
      : [];
  });
}
