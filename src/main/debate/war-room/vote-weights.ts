import type { Tally } from '../../../shared/debate/war-room';
import type { Dossier } from '../../../shared/dossier/dossier';
import type { Roster } from '../../../shared/roles/role';
import { roleAt } from '../../../shared/roles/roster';
import type { Rules } from '../../../shared/settings/rules';
import { mean, roundTo, sum } from '../../analysis/statistics';
import { bearingOf, groupBearing, horizonOf } from '../lean/bearing';
import { LATEST_RESULTS } from '../lean/spans';
import { hasData } from './sight';

type Votes = Tally['votes'];
type Seen = Pick<Dossier, 'desks' | 'facts'>;

const LEAST_WEIGHT = 0.01;

/** The share of its own weight that each keeps, if together they are to weigh as much as the heaviest. */
function sharedAmong(votes: Votes): number {
  const weights = votes.map(({ weight }) => weight);
  return Math.max(...weights) / sum(weights);
}

function groupsSeenBy(seat: string, dossier: Seen, roster?: Roster): string[] {
  return (
    roleAt(seat, roster)?.sees.filter((group) => group === 'prices' || hasData(dossier, group)) ?? [seat]
  );
}

/**
 * The votes with the weights that they have on this call, whether a rule or a model cast them.
 * - A seat weighs as much as its facts bear on the horizon. The `reader` has the latest results too.
 * - Seats that see the same facts share one weight, or that evidence would count once for each.
 * - A HOLD keeps only a part of its weight, or each seat with nothing to say would make a call less likely. The heaviest
 *   seat's keeps all of it, so that a seat which hardly bears on the call can't make it alone.
 */
export function weighVotes(
  votes: Votes,
  dossier: Seen,
  rules: Rules,
  roster?: Roster,
  reader?: string,
): Votes {
  const seen = new Map(votes.map(({ agent }) => [agent, groupsSeenBy(agent, dossier, roster)]));
  const shareOf = (group: string): number =>
    sharedAmong(votes.filter(({ agent }) => seen.get(agent)?.includes(group)));
  const weighed = votes.map((vote) => {
    const groups = seen.get(vote.agent) ?? [];
    const bearing = Math.max(
      ...groups.map((group) => groupBearing(group, dossier)),
      vote.agent === reader ? bearingOf(LATEST_RESULTS, horizonOf(dossier) ?? LATEST_RESULTS.from) : 0,
    );
    return { ...vote, weight: vote.weight * bearing * (roster ? mean(groups.map(shareOf)) : 1) };
  });
  const heaviest = Math.max(...weighed.map(({ weight }) => weight));
  return weighed.map((vote) => ({
    ...vote,
    weight: Math.max(
      LEAST_WEIGHT,
      roundTo(vote.weight * (vote.vote === 'HOLD' && vote.weight < heaviest ? rules.holdShare : 1), 2),
    ),
  }));
}
