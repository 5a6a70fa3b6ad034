import type { FaultKind } from '../models';
import type { Statement } from './statement';
import type { Tally } from './war-room';

interface Round {
  statements: readonly Statement[];
  tally: Tally | null;
}

const STOPPING_FAULTS: readonly (FaultKind | null)[] = [
  'over-budget',
  'daily-quota',
  'no-credit',
  'throttled',
  'bad-key',
  'no-assistant',
];

/**
 * A cap, a quota, a throttle, a refused key or an assistant that leaves silences whichever seats are asked last, so no
 * count after it is fair. Any other fault costs one seat its turn.
 */
export const stopsDebate = (fault: FaultKind | null): boolean => STOPPING_FAULTS.includes(fault);

/** The stored count has the last word, and some stored sessions counted a round without a seat's earlier vote. */
export const isLeftOut = (round: Round | undefined, agent: string): boolean =>
  round?.tally?.votes.every((vote) => vote.agent !== agent) ?? false;

/** Each seat's last word up to that round. What a seat has said stands when a later call of its own fails. */
export function standingAfter({ rounds }: { rounds: readonly Round[] }, round: number): Statement[] {
  const heard = rounds.slice(0, round);
  const standing = new Map<string, Statement>();
  for (const statement of heard.flatMap(({ statements }) => statements)) {
    const { agent, status } = statement;
    const stands =
      status === 'failed' && standing.get(agent)?.status === 'spoke' && !isLeftOut(heard.at(-1), agent);
    if (!stands) standing.set(agent, statement);
  }
  return [...standing.values()];
}
