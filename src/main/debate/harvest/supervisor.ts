import { listed } from '../../../shared/figures';
import { agentName } from '../../../shared/harvest/seats';
import { standingOn, type HarvestSession } from '../../../shared/harvest/session';
import {
  isVote,
  sells,
  type Count,
  type Ending,
  type NoVote,
  type PositionCount,
  type PositionStatement,
  type Review,
  type Vote,
} from '../../../shared/harvest/statement';
import { listedBriefly } from '../../../shared/harvest/wording';
import type { Cited } from '../draft';
import { plainPassage } from '../transcript';
import { checkerOf } from './seats/seat';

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

export const disputedIn = ({ positions }: Count): PositionCount[] =>
  positions.filter(({ agreement }) => agreement !== 'all');

export function describeCount({ positions }: Count): string {
  const groups: [string, (position: PositionCount) => boolean][] = [
    ['All agree to harvest', ({ agreement, harvest }) => agreement === 'all' && harvest.length > 0],
    ['All agree to keep', ({ agreement, harvest }) => agreement === 'all' && harvest.length === 0],
    [
      'A majority would harvest',
      ({ agreement, harvest, keep }) => agreement === 'majority' && harvest.length > keep.length,
    ],
    [
      'A majority would keep',
      ({ agreement, harvest, keep }) => agreement === 'majority' && harvest.length < keep.length,
    ],
    ['The panel is split on', ({ agreement }) => agreement === 'split'],
  ];
  return groups
    .flatMap(([words, belongs]) => {
      const symbols = positions.filter(belongs).map(({ symbol }) => symbol);
      return symbols.length > 0 ? `${words} ${listedBriefly(symbols)}.` : [];
    })
    .join(' ');
}

/** The most confident vote on one side, with its best point for that side. */
function caseOf(votes: readonly Vote[], isSelling: boolean): Cited | null {
  const [surest] = votes
    .filter((vote) => sells(vote) === isSelling)
    .sort((a, b) => b.confidence - a.confidence);
  if (!surest) return null;
  const point = surest.points.find(({ lean, topic }) => topic && (lean ?? 0) > 0 === isSelling);
  const speaker = agentName(surest.agent);
  return {
    text: point ? `${point.topic} (${speaker})` : `the case made by ${speaker}`,
    facts: point?.facts ?? [],
  };
}

function guidanceOn({ symbol, unheard }: PositionCount, { rounds }: HarvestSession): Cited {
  const votes = standingOn(symbol, rounds).filter(isVote);
  const [selling, keeping] = [caseOf(votes, true), caseOf(votes, false)];
  if (!selling || !keeping)
    return { text: `${listed(unheard.map(agentName))} must still be heard.`, facts: [] };
  return {
    text: `Weigh ${selling.text} against ${keeping.text}.`,
    facts: [...selling.facts, ...keeping.facts],
  };
}

export function reviewByRules(session: HarvestSession, count: Count): Review {
  const guidance = (count.ending ? [] : disputedIn(count)).flatMap((position) => {
    const dossier = session.dossiers.find(({ symbol }) => symbol === position.symbol);
    return dossier ? { symbol: position.symbol, ...checkerOf(dossier)(guidanceOn(position, session)) } : [];
  });
  return { model: null, summary: plainPassage(describeCount(count)), guidance, failure: null };
}
