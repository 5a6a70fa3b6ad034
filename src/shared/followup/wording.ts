import { stopsDebate } from '../debate/standing';
import type { FollowUp, SeatReply, Stance } from './follow-up';

const STANCES: Record<Stance, string> = {
  agrees: 'agrees',
  disagrees: 'disagrees',
  undecided: 'not convinced',
};

/** Empty for a plain answer to a question. */
export function describeReply({ status, stance }: SeatReply): string {
  if (stance) return STANCES[stance];
  return { answered: '', declined: 'no answer', failed: 'failed' }[status];
}

/** `Agree: 3. Disagree: 1. No answer: 4.` A failed call is never counted as a view. */
export function describeReception({ replies }: FollowUp): string {
  if (replies.some(({ fault = null }) => stopsDebate(fault)))
    return 'No count: the panel was stopped before every seat was heard. Put the thesis again to go on; answers are not paid for twice.';
  const counts = {
    Agree: replies.filter(({ stance }) => stance === 'agrees'),
    Disagree: replies.filter(({ stance }) => stance === 'disagrees'),
    'Not convinced': replies.filter(({ stance }) => stance === 'undecided'),
    'No answer': replies.filter(({ status }) => status === 'declined'),
    Failed: replies.filter(({ status }) => status === 'failed'),
  };
  return Object.entries(counts)
    .flatMap(([name, { length }]) => (length > 0 ? `${name}: ${length}.` : []))
    .join(' ');
}

/** Null unless a rule agent has weighed a thesis. */
export function ruleAgentCaveat({ replies }: FollowUp): string | null {
  return replies.some(({ model, stance }) => model === null && stance !== null)
    ? "A rule agent can't read your reasons. It sets the action that you argue for against what its seat said in the debate."
    : null;
}
