import { standingOn, type HarvestSession } from '../../../shared/harvest/session';
import {
  isVote,
  sells,
  type Count,
  type Ending,
  type NoVote,
  type PositionCount,
  type PositionStatement,
} from '../../../shared/harvest/statement';

const PARTIAL_ENDS_FROM_ROUND = 3;

export const hasFailed = (statement: PositionStatement): statement is NoVote => statement.status === 'failed';
const agentsOf = (statements: readonly PositionStatement[]): string[] => statements.map(({ agent }) => agent);

/** A seat that could not be heard has not agreed, so its position stays in the debate and it is asked again. */
function countPosition(symbol: string, standing: readonly PositionStatement[]): PositionCount {
  const votes = standing.filter(isVote);
  const harvest = agentsOf(votes.filter(sells));
  const keep = agentsOf(votes.filter((vote) => !sells(vote)));
  const unheard = agentsOf(standing.filter(hasFailed));
  const isUnanimous = unheard.length === 0 && (harvest.length === 0 || keep.length === 0);
  const agreement = isUnanimous ? 'all' : harvest.length === keep.length ? 'split' : 'majority';
  return { symbol, agreement, harvest, keep, unheard };
}

function endingOf(consensus: Count['consensus'], round: number, maxRounds: number): Ending | null {
  if (consensus === 'Full') return 'consensus_reached';
  if (consensus === 'Partial' && round >= PARTIAL_ENDS_FROM_ROUND) return 'partial_consensus';
  return round >= maxRounds ? 'max_rounds_reached' : null;
}

/** Counts the latest round, on the positions that were debated in it. */
export function countRound({ rounds, terms }: HarvestSession, symbols: readonly string[]): Count {
  const positions = symbols.map((symbol) => countPosition(symbol, standingOn(symbol, rounds)));
  const any = (kind: PositionCount['agreement']): boolean =>
    positions.some(({ agreement }) => agreement === kind);
  const consensus = any('split') ? 'None' : any('majority') ? 'Partial' : 'Full';
  return { consensus, positions, ending: endingOf(consensus, rounds.length, terms.maxRounds) };
}

/** The failure that ends the debate: one of those that left half of a position's seats with no vote at all. */
export function fatalFailure({ rounds }: HarvestSession, symbols: readonly string[]): NoVote | null {
  for (const symbol of symbols) {
    const standing = standingOn(symbol, rounds);
    const failed = standing.filter(hasFailed);
    if (failed[0] && failed.length >= standing.filter(isVote).length) return failed[0];
  }
  return null;
}
