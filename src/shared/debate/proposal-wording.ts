import { formatNumber, formatPercent, formatPrice } from '../figures';
import type { Proposal, ProposalFault } from './memo';
import { formatChance } from './odds-wording';

export interface ProposalWording {
  title: string;
  accepted: boolean;
  /** The model's levels. */
  levels: string;
  /** Code's finding, in whole sentences. */
  finding: string;
}

export const rewardToRisk = ({ entry, stop, target }: Pick<Proposal, 'entry' | 'stop' | 'target'>): number =>
  (target - entry) / (entry - stop);

function describeFault(fault: ProposalFault, proposal: Proposal): string {
  const { chances, lossAtStop, lossLimit } = proposal;
  const chance = (level: 'entry' | 'stop' | 'target'): string => formatChance(chances?.[level] ?? 0);
  switch (fault) {
    case 'wrong-side':
      return 'the stop and the target must lie on opposite sides of the price';
    case 'against-verdict':
      return 'it goes against the verdict';
    case 'no-shorts':
      return 'it is a short, and shorts are switched off';
    case 'no-odds':
      return 'there are no odds to check it against';
    case 'far-entry':
      return `the chance that the price reaches the entry is only ${chance('entry')}`;
    case 'tight-stop':
      return `the stop is within the usual swings, and its chance of a touch is ${chance('stop')}`;
    case 'far-target':
      return `the chance that the price reaches the target is only ${chance('target')}`;
    case 'poor-reward':
      return `the reward is only ${formatNumber(rewardToRisk(proposal))} times the risk`;
    case 'over-loss-limit':
      return `at the verdict's size the stop loses ${formatNumber(lossAtStop ?? 0)}% of capital, and the limit is ${formatNumber(lossLimit)}%`;
  }
}

function describeAccepted(proposal: Proposal): string {
  const { chances, largestShare } = proposal;
  const odds = chances
    ? ` The chance that the price reaches the entry is ${formatChance(chances.entry)}; from there, ${formatChance(chances.stop)} for the stop and ${formatChance(chances.target)} for the target.`
    : '';
  return `Accepted by code.${odds} The reward is ${formatNumber(rewardToRisk(proposal))} times the risk, and the limits allow at most ${formatPercent(largestShare)} of capital. The verdict's own plan and size stand.`;
}

export function describeProposal(proposal: Proposal): ProposalWording {
  const { entry, stop, target, faults } = proposal;
  const trade = faults.includes('wrong-side') ? 'Enter' : target > entry ? 'Buy' : 'Short';
  return {
    title: "The chair's proposal",
    accepted: faults.length === 0,
    levels: `${trade} at ${formatPrice(entry)}, with a stop at ${formatPrice(stop)} and a target of ${formatPrice(target)}.`,
    finding:
      faults.length === 0
        ? describeAccepted(proposal)
        : `Refused by code: ${faults.map((fault) => describeFault(fault, proposal)).join('; ')}.`,
  };
}
