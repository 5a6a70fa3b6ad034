import { formatNumber } from '../../figures';
import { seatName } from '../../debate/seats';
import type { Analysis } from './analyse';
import type { Agreement } from './measures';
import type { Swing } from './stances';

export const NOT_MEASURED = 'none';
export const NO_SWINGS = 'Nobody changed a vote or conceded a point.';
export const NO_CAUSE = 'The log names no point as the cause';

export const describeAgreement = (agreement: Agreement | null): string =>
  agreement
    ? `${Math.round(agreement.rate * 100)}% (${agreement.agreeing} of ${agreement.of})`
    : NOT_MEASURED;

export const formatSpread = (spread: number | undefined): string =>
  spread === undefined ? NOT_MEASURED : formatNumber(spread, spread < 10 ? 2 : 0);

export function measureNames({ format }: Analysis): Record<'agreement' | 'position' | 'confidence', string> {
  return format === 'bull-bear'
    ? { agreement: 'Answers that concede', position: 'Gap in size', confidence: 'Gap in conviction' }
    : { agreement: 'Votes in the largest camp', position: 'Gap in votes', confidence: 'Gap in conviction' };
}

export function describeConvergence(analysis: Analysis): string {
  const { convergence, rounds } = analysis;
  if (!convergence) {
    return rounds.filter(({ complete }) => complete).length < 2
      ? 'Convergence needs two finished rounds.'
      : 'Convergence needs two seats that stand in both the first and the last round.';
  }
  const course = (measure: 'position' | 'confidence'): string => {
    const [from, to] = [formatSpread(convergence.from[measure]), formatSpread(convergence.to[measure])];
    const verb = convergence.closed[measure] > 0 ? 'narrowed' : 'widened';
    const name = measureNames(analysis)[measure].toLowerCase();
    return `the ${name} ${from === to ? `stayed at ${to}` : `${verb} from ${from} to ${to}`}`;
  };
  return `From round ${convergence.fromRound} to ${convergence.toRound}, ${course('position')}, and ${course('confidence')}.`;
}

export function describeSwing({ kind, agent, round, from, to }: Swing): string {
  const move = from === null || from === to ? `at ${to}` : `from ${from} to ${to}`;
  return kind === 'vote'
    ? `${seatName(agent)} went ${move} in round ${round}.`
    : `${seatName(agent)} conceded it in round ${round}, ${move.startsWith('from') ? `going ${move}` : move}.`;
}
