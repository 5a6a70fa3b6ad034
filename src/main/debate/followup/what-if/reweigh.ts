import { badInput } from '../../../../shared/errors';
import type { Terms } from '../../../../shared/debate/events';
import { formatNumber } from '../../../../shared/figures';
import type { Weights } from '../../../../shared/harvest/outcome';
import { findSeat } from '../../../../shared/harvest/seats';
import { roleAt, votingSeats, weightOf } from '../../../../shared/roles/roster';
import { seatName } from '../../../../shared/debate/seats';

const shown = (weight: number): string => formatNumber(weight, Number.isInteger(weight) ? 0 : 1);

/** The weights by seat, as the debate had them. The bull's and the bear's come from their confidence, so they can't be set. */
export function seatWeights({ format, roster, rules }: Terms): Weights {
  if (format !== 'war-room') return {};
  return Object.fromEntries(votingSeats(roster).map((seat) => [seat, weightOf(seat, rules, roster)]));
}

function withWeight(terms: Terms, seat: string, weight: number): Terms {
  const { roster, rules, learned } = terms;
  if (roster && roleAt(seat, roster)) {
    if (weight < 1) throw badInput(`${seat} is a role of your own, whose weight is from 1 to 100.`);
    const roles = roster.roles.map((role) => (role.name === seat ? { ...role, weight } : role));
    return { ...terms, roster: { ...roster, roles } };
  }
  return {
    ...terms,
    rules: { ...rules, [`${seat}Weight`]: weight },
    ...(learned && {
      learned: { ...learned, weights: learned.weights.filter(({ agent }) => agent !== seat) },
    }),
  };
}

export function reweigh(terms: Terms, asked: Weights): { terms: Terms; changes: string[] } {
  const weights = seatWeights(terms);
  const seats = Object.keys(weights);
  const changed = Object.entries(asked).flatMap(([name, weight]) => {
    if (seats.length === 0) {
      throw badInput(
        'The bull and the bear earn their weights by their evidence; change the price or a fact.',
      );
    }
    const seat = findSeat(name, seats);
    if (seat === null) throw badInput(`No seat "${name}" has a weight; choose from ${seats.join(', ')}.`);
    const was = weights[seat] ?? 0;
    return weight === was ? [] : [{ seat, weight, was }];
  });
  return {
    terms: changed.reduce((sofar, { seat, weight }) => withWeight(sofar, seat, weight), terms),
    changes: changed.map(
      ({ seat, weight, was }) => `${seatName(seat)} weighs ${shown(weight)}, not ${shown(was)}`,
    ),
  };
}
