import { agentName } from '../../../shared/harvest/seats';
import { standingOn, type HarvestSession } from '../../../shared/harvest/session';
import {
  isVote,
  sells,
  type Count,
  type PositionCount,
  type Review,
  type Vote,
} from '../../../shared/harvest/statement';
import { listedBriefly } from '../../../shared/harvest/wording';
import type { Cited } from '../draft';
import { checkerOf } from './check';
import { listed } from '../../../shared/figures';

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

/** The surest voice on one side, and its best point for that side. */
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
  const text = describeCount(count);
  return {
    model: null,
    summary: { text, check: 'no-figure', marks: [], facts: [], badCitations: [] },
    guidance,
    failure: null,
  };
}
